import type { User } from '@daywheel/core/api/accounts';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '@daywheel/engine/database/connection';
import { Account } from '@daywheel/engine/database/entities/account';
import { Credential } from '@daywheel/engine/database/entities/credential';
import { insertIfNew } from '@daywheel/engine/database/insert-if-new';
import type { Tx } from '@daywheel/engine/lifecycle/tx';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { Not } from 'typeorm';
import { changeRoles } from '../people/roles';
import { PasswordCheck, type PasswordHolder } from './password-check';
import { hashPassword } from './passwords';
import { setSuccessor } from './successors';

export type FoundAccount = PasswordHolder & Pick<Account, 'id' | 'siteAdmin' | 'serviceName' | 'serviceOf'>;

interface UserRow extends Omit<User, 'createdAt' | 'identity'> {
  createdAt: number;
  subject: string | null;
  groups: string[] | null;
  confirmedAt: number | null;
}

const USERS = `
  SELECT a.name, a.site_admin AS "siteAdmin", a.admin_by_hand AS "adminByHand", a.disabled, a.successor,
    ARRAY(SELECT name FROM admin_group WHERE name = ANY(i.groups) ORDER BY name) AS "adminGroups",
    a.created_at AS "createdAt", i.subject, i.groups, i.confirmed_at AS "confirmedAt"
  FROM account a LEFT JOIN identity i ON i.account_id = a.id
  WHERE a.service_name IS NULL AND a.id = coalesce($1, a.id) ORDER BY a.name`;

/** A user or a service account. Letter case makes no difference to a name. */
export async function findAccount(db: Queryable, name: string): Promise<FoundAccount | null> {
  const [account] = await db.query<FoundAccount>(
    `SELECT id, name, password_hash AS "passwordHash", site_admin AS "siteAdmin", disabled,
       service_name AS "serviceName", service_of AS "serviceOf", recovers_until AS "recoversUntil",
       EXISTS (SELECT FROM identity WHERE account_id = id AND confirmed_at IS NOT NULL) AS "usesProvider"
     FROM account WHERE lower(name) = lower($1)`,
    [name],
  );
  return account ?? null;
}

export async function requireAnAdmin(tx: Tx, name: string): Promise<void> {
  const admins = await tx.query('SELECT FROM account WHERE site_admin AND NOT disabled LIMIT 1');
  if (admins.length === 0) throw new Refusal('conflict', msg('last_site_admin', { name }));
}

export async function disable(tx: Tx, id: number, name: string): Promise<void> {
  await tx.query(
    `WITH ended AS (DELETE FROM credential WHERE account_id = $1 AND kind = 'session')
     UPDATE account SET disabled = true WHERE id = $1`,
    [id],
  );
  await requireAnAdmin(tx, name);
}

/** People. Service accounts share their table, and are not found here. */
@Injectable()
export class Users {
  constructor(
    private readonly engine: Engine,
    private readonly passwordCheck: PasswordCheck,
  ) {}

  async list(onlyId?: number): Promise<User[]> {
    return (await this.engine.query<UserRow>(USERS, [onlyId])).map(toUser);
  }

  async show(id: number): Promise<User> {
    return (await this.list(id))[0]!;
  }

  async find(name: string): Promise<FoundAccount | null> {
    const account = await findAccount(this.engine, name);
    return account?.serviceName === null ? account : null;
  }

  async get(name: string): Promise<FoundAccount> {
    const account = await this.find(name);
    if (!account) throw new Refusal('not_found', msg('no_such_user', { name }));
    return account;
  }

  /** Without a password, they wait to be linked to the identity provider. */
  async add(name: string, password: string | null, siteAdmin: boolean): Promise<User> {
    const account = {
      name,
      passwordHash: password === null ? '' : await hashPassword(password),
      siteAdmin,
      adminByHand: siteAdmin,
      createdAt: this.engine.clock.now(),
    };
    if (!(await insertIfNew(this.engine.orm.getRepository(Account), account)))
      throw new Refusal('conflict', msg('user_exists', { name }));
    return this.show((await this.get(name)).id);
  }

  async change(user: string, { siteAdmin, disabled }: Partial<User>): Promise<User> {
    const { id, name } = await this.get(user);
    const { adminByHand, adminGroups: groups } = await this.show(id);
    if (siteAdmin === false && !adminByHand && groups.length > 0)
      throw new Refusal('conflict', msg('role_comes_from_group', { user: name, groups }));
    await changeRoles(this.engine, async (tx, settle) => {
      await tx.query(
        'UPDATE account SET admin_by_hand = coalesce($2, admin_by_hand), disabled = coalesce($3, disabled) WHERE id = $1',
        [id, siteAdmin, disabled],
      );
      if (siteAdmin !== undefined) await settle([id]);
      if (disabled === false) await setSuccessor(tx, name, null);
      if (disabled) await disable(tx, id, name);
      else if (siteAdmin === false) await requireAnAdmin(tx, name);
    });
    return this.show(id);
  }

  /** Ends the user's sessions, but for the one in which they changed it themselves. */
  async setPassword(account: FoundAccount, password: string, keptSession: number | null): Promise<void> {
    const { id, name } = account;
    this.passwordCheck.requireUsable(account);
    const passwordHash = await hashPassword(password);
    await this.engine.orm.transaction(async (manager) => {
      await manager.update(Account, id, { passwordHash });
      await manager.delete(Credential, { accountId: id, kind: 'session', id: Not(keptSession ?? 0) });
    });
    this.engine.signals.send('changed');
    await this.passwordCheck.forgive(name);
  }
}

function toUser({ createdAt, subject, groups, confirmedAt, ...user }: UserRow): User {
  const identity =
    subject === null
      ? null
      : {
          subject,
          groups: groups ?? [],
          confirmedAt: formatOptionalTime(confirmedAt || null, 'UTC'),
          isRefused: confirmedAt === 0,
        };
  return { ...user, createdAt: formatTime(createdAt, 'UTC'), identity };
}
