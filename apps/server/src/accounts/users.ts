import type { User } from '@daywheel/core/api/accounts';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { formatTime } from '@daywheel/core/time/zone';
import { Account } from '@daywheel/engine/database/entities/account';
import { Credential } from '@daywheel/engine/database/entities/credential';
import { insertIfNew } from '@daywheel/engine/database/insert-if-new';
import { Engine } from '@daywheel/engine/runtime/engine';
import { reconsiderNeeds } from '@daywheel/engine/scheduling/dispatch/needs';
import { Injectable } from '@nestjs/common';
import { Not, type Repository } from 'typeorm';
import { PasswordCheck } from './password-check';
import { hashPassword } from './passwords';

@Injectable()
export class Users {
  constructor(
    private readonly engine: Engine,
    private readonly passwordCheck: PasswordCheck,
  ) {}

  private get accounts(): Repository<Account> {
    return this.engine.orm.getRepository(Account);
  }

  async list(): Promise<User[]> {
    return (await this.accounts.find({ order: { name: 'ASC' } })).map(toUser);
  }

  /** Letter case makes no difference to a name. */
  async find(name: string): Promise<Account | null> {
    const [account] = await this.engine.query<Account>(
      `SELECT id, name, password_hash AS "passwordHash", site_admin AS "siteAdmin", disabled, created_at AS "createdAt"
       FROM account WHERE lower(name) = lower($1)`,
      [name],
    );
    return account ?? null;
  }

  async get(name: string): Promise<Account> {
    const account = await this.find(name);
    if (!account) throw new Refusal('not_found', msg('no_such_user', { name }));
    return account;
  }

  async add(name: string, password: string, siteAdmin: boolean): Promise<User> {
    const account = {
      name,
      passwordHash: await hashPassword(password),
      siteAdmin,
      createdAt: this.engine.clock.now(),
    };
    if (!(await insertIfNew(this.accounts, account)))
      throw new Refusal('conflict', msg('user_exists', { name }));
    return toUser(await this.get(name));
  }

  async change(name: string, changes: Partial<Pick<Account, 'siteAdmin' | 'disabled'>>): Promise<User> {
    const { id } = await this.get(name);
    await this.engine.orm.transaction(async (manager) => {
      // Without the lock, two administrators could demote each other at the same time.
      await manager.query('LOCK account IN SHARE ROW EXCLUSIVE MODE');
      await manager.save(Account, { id, ...changes });
      if (!(await manager.existsBy(Account, { siteAdmin: true, disabled: false }))) {
        throw new Refusal('conflict', msg('last_site_admin', { name }));
      }
      if (changes.disabled) await manager.delete(Credential, { accountId: id, kind: 'session' });
    });
    if (changes.siteAdmin) await reconsiderNeeds(this.engine);
    this.engine.signals.send('changed');
    return toUser(await this.get(name));
  }

  /** Ends the user's sessions, but for the one in which they changed it themselves. */
  async setPassword({ id, name }: Account, password: string, keptSession: number | null): Promise<void> {
    const passwordHash = await hashPassword(password);
    await this.engine.orm.transaction(async (manager) => {
      await manager.update(Account, id, { passwordHash });
      await manager.delete(Credential, { accountId: id, kind: 'session', id: Not(keptSession ?? 0) });
    });
    this.engine.signals.send('changed');
    await this.passwordCheck.forgive(name);
  }
}

function toUser({ name, siteAdmin, disabled, createdAt }: Account): User {
  return { name, siteAdmin, disabled, createdAt: formatTime(createdAt, 'UTC') };
}
