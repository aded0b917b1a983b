import type { Role } from '@daywheel/core/actor';
import type { ServiceAccount } from '@daywheel/core/api/people';
import { qualifiedName } from '@daywheel/core/environment';
import { idsOf } from '@daywheel/core/ids-of';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Credential } from '@daywheel/engine/database/entities/credential';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Tx } from '@daywheel/engine/lifecycle/tx';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { toToken } from './token-view';

/** No person's name has a colon. A name in the history stays one account's, even if its project's is used again. */
async function freeName(tx: Tx, project: Project, service: string): Promise<string> {
  const wanted = `service:${qualifiedName(project)}:${service}`;
  for (let count = 1; ; count++) {
    const name = count === 1 ? wanted : `${wanted}~${count}`;
    if ((await tx.query('SELECT FROM account WHERE lower(name) = lower($1)', [name])).length === 0)
      return name;
  }
}

/** Accounts that belong to a project. They have tokens, and no way to sign in. */
@Injectable()
export class ServiceAccounts {
  constructor(private readonly engine: Engine) {}

  async list(project: Project): Promise<ServiceAccount[]> {
    const accounts = await this.engine.query<Omit<ServiceAccount, 'tokens'> & { id: number }>(
      `SELECT a.id, /* not null */ a.service_name AS name, a.name AS "user", m.role
       FROM account a JOIN member m ON (m.account_id, m.project_id) = (a.id, a.service_of)
       WHERE a.service_of = $1 AND NOT a.disabled ORDER BY a.service_name`,
      [project.id],
    );
    const tokens = await this.engine.orm.manager.find(Credential, {
      where: { accountId: In(idsOf(accounts)) },
      order: { id: 'ASC' },
    });
    return accounts.map(({ id, ...account }) => ({
      ...account,
      tokens: tokens.filter(({ accountId }) => accountId === id).map(toToken),
    }));
  }

  async idOf(project: Project, name: string): Promise<number> {
    const [account] = await this.engine.query<{ id: number }>(
      'SELECT id FROM account WHERE service_of = $1 AND lower(service_name) = lower($2) AND NOT disabled',
      [project.id, name],
    );
    if (!account) throw new Refusal('not_found', msg('no_such_service', { name, project: project.name }));
    return account.id;
  }

  /** One that was removed comes back under its name in the history, with no tokens. */
  add(project: Project, name: string, role: Role): Promise<ServiceAccount> {
    return this.engine.transact(async (tx) => {
      const [added] = await tx.query<{ id: number; user: string }>(
        `INSERT INTO account AS a (name, password_hash, site_admin, created_at, service_name, service_of)
         VALUES ($1, '', false, $2, $3, $4)
         ON CONFLICT (service_of, lower(service_name)) DO UPDATE SET disabled = false, service_name = $3 WHERE a.disabled
         RETURNING id, name AS "user"`,
        [await freeName(tx, project, name), tx.now, name, project.id],
      );
      if (!added) throw new Refusal('conflict', msg('service_exists', { name }));
      await tx.query(
        `WITH revoked AS (DELETE FROM credential WHERE account_id = $1)
         INSERT INTO member (account_id, project_id, role, role_by_hand) VALUES ($1, $2, $3, $3)`,
        [added.id, project.id, role],
      );
      tx.signals.add('changed');
      return { name, user: added.user, role, tokens: [] };
    });
  }

  /** Its roles in other projects stay, for the tasks that it published and that read values there. */
  async remove(project: Project, name: string): Promise<void> {
    await this.engine.query(
      `WITH revoked AS (DELETE FROM credential WHERE account_id = $1),
         no_member AS (DELETE FROM member WHERE account_id = $1 AND project_id = $2)
       UPDATE account SET disabled = true WHERE id = $1`,
      [await this.idOf(project, name), project.id],
    );
    this.engine.signals.send('changed');
  }

  async revoke(project: Project, name: string, id: number): Promise<void> {
    const accountId = await this.idOf(project, name);
    const { affected } = await this.engine.orm.manager.delete(Credential, { id, accountId });
    if (!affected) throw new Refusal('not_found', msg('service_has_no_token', { name, id }));
  }
}
