import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { Departure } from '@daywheel/core/api/people';
import { idsOf } from '@daywheel/core/ids-of';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '@daywheel/engine/database/connection';
import { hasRoleIn, ofAuthor } from '@daywheel/engine/lifecycle/reads/author';
import { OWNER } from '@daywheel/engine/lifecycle/reads/task-filter';
import { Confirmation } from '@daywheel/engine/runtime/confirmation';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { changeRoles } from '../people/roles';
import { setSuccessor } from './successors';
import { type TokenRow, toToken } from './token-view';
import { disable, findAccount, Users } from './users';

type Holdings = Pick<Departure, 'owned' | 'authored' | 'tokens' | 'issued'>;

interface Leaving extends Confirmable {
  successor?: string;
  revokeIssued: boolean;
}

const successorHasRole = (projectId: string): string =>
  `EXISTS (SELECT FROM account heir WHERE heir.name = $2 AND ${hasRoleIn('heir', projectId)}) AS "successorHasRole"`;

// The second condition finds the tasks that were handed over before.
const OWNED = `
  SELECT p.name AS project, p.environment, /* not null */ array_agg(t.name ORDER BY t.name) AS tasks, ${successorHasRole('p.id')}
  FROM task t JOIN project p ON p.id = t.project_id
  WHERE t.state <> 'offline' AND (lower(${OWNER}) = lower($1)
    OR CASE WHEN t.owner = (SELECT successor FROM account WHERE name = $1)
      THEN (SELECT lower(definition->>'owner') = lower($1) FROM version WHERE id = t.version_id) END)
  GROUP BY p.id ORDER BY p.name, p.environment`;

const AUTHORED = `
  SELECT p.name AS project, p.environment, t.name AS task, other.name AS reads, ${successorHasRole('other.id')}
  FROM (SELECT DISTINCT l.task_id, u.project_id FROM task_link l JOIN task u ON u.id = l.upstream_id WHERE l.across_projects) link
    JOIN task t ON t.id = link.task_id JOIN project p ON p.id = t.project_id JOIN project other ON other.id = link.project_id
  WHERE t.state <> 'offline' AND ${ofAuthor('t', '$1 IN (account.name, account.successor)')}
  ORDER BY p.name, p.environment, t.name, other.name`;

const TOKENS = `
  SELECT c.id, c.name, c.created_at AS "createdAt", c.expires_at AS "expiresAt", c.last_used_at AS "lastUsedAt",
    c.issued_by AS "issuedBy", a.name AS "user"
  FROM credential c JOIN account a ON a.id = c.account_id
  WHERE c.kind = 'token' AND $1 IN (a.name, c.issued_by) AND (c.expires_at IS NULL OR c.expires_at > $2) ORDER BY c.id`;

async function holdingsOf(db: Queryable, name: string, heir: string | null, now: number): Promise<Holdings> {
  const tokens = await db.query<TokenRow & { user: string }>(TOKENS, [name, now]);
  return {
    owned: await db.query<Departure['owned'][number]>(OWNED, [name, heir]),
    authored: await db.query<Departure['authored'][number]>(AUTHORED, [name, heir]),
    tokens: tokens.filter(({ user }) => user === name).map(toToken),
    issued: tokens.filter(({ user }) => user !== name).map((row) => ({ ...toToken(row), user: row.user })),
  };
}

async function successorOf(db: Queryable, leaver: string, wanted?: string): Promise<string | null> {
  if (wanted === undefined) return null;
  const account = await findAccount(db, wanted);
  if (!account || account.serviceName !== null)
    throw new Refusal('not_found', msg('no_such_user', { name: wanted }));
  if (account.name === leaver) throw new Refusal('invalid', msg('successor_is_leaver'));
  if (account.disabled) throw new Refusal('conflict', msg('user_is_disabled', { user: account.name }));
  return account.name;
}

function effectsOf({ owned, authored, tokens, issued }: Holdings, choices: string): string[] {
  return [
    choices,
    ...owned.flatMap(({ project, environment, tasks }) =>
      tasks.map((task) => `owns ${environment}/${project}/${task}`),
    ),
    ...authored.map(({ project, environment, task, reads }) => `${environment}/${project}/${task} ${reads}`),
    ...[...tokens, ...issued].map(({ id }) => `token ${id}`),
  ];
}

/** Disables a user after a look at all that hangs on them, in every project and environment. */
@Injectable()
export class Leavers {
  constructor(
    private readonly engine: Engine,
    private readonly users: Users,
  ) {}

  async disable(user: string, request: Leaving): Promise<Departure> {
    const { id, name } = await this.users.get(user);
    const now = this.engine.clock.now();
    const plan = async (db: Queryable) => {
      const successor = await successorOf(db, name, request.successor);
      const holdings = await holdingsOf(db, name, successor, now);
      const choices = JSON.stringify([name, successor, request.revokeIssued]);
      const previewed = new Confirmation(request, now).check(() => effectsOf(holdings, choices));
      return { successor, answer: { ...holdings, ...previewed } };
    };
    const { answer } = request.dryRun
      ? await plan(this.engine)
      : await changeRoles(this.engine, async (tx) => {
          const planned = await plan(tx);
          await disable(tx, id, name);
          if (planned.successor) await setSuccessor(tx, name, planned.successor);
          if (request.revokeIssued)
            await tx.query('DELETE FROM credential WHERE id = ANY($1::int[])', [
              idsOf(planned.answer.issued),
            ]);
          return planned;
        });
    return { applied: !request.dryRun, user: await this.users.show(id), ...answer };
  }
}
