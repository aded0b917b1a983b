import { hash } from 'node:crypto';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { MINUTE } from '@daywheel/core/time/duration';
import type { Account } from '@daywheel/engine/database/entities/account';
import { PasswordGuess } from '@daywheel/engine/database/entities/password-guess';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { LessThanOrEqual, type Repository } from 'typeorm';
import { ServerSettings } from '../settings';
import { matchesPassword } from './passwords';

const WINDOW = 15 * MINUTE;

/**
 * The limits on wrong passwords within the window. The low one is per address, so nobody can lock a user out from
 * elsewhere.
 */
const MOST_GUESSES = { atNameFromAddress: 5, atName: 100, fromAddress: 100 };

export interface PasswordHolder extends Pick<
  Account,
  'name' | 'passwordHash' | 'disabled' | 'recoversUntil'
> {
  /** They have signed in at the identity provider, which a password must not be a way around. */
  usesProvider: boolean;
}

/** Checks passwords, and throttles guessing across all servers. */
@Injectable()
export class PasswordCheck {
  constructor(
    private readonly engine: Engine,
    private readonly settings: ServerSettings,
  ) {}

  private get guesses(): Repository<PasswordGuess> {
    return this.engine.orm.getRepository(PasswordGuess);
  }

  get isOff(): boolean {
    return this.settings.signOn?.isOnlyWay ?? false;
  }

  /** For how much longer the account's password works. */
  timeLeft({ usesProvider, recoversUntil }: PasswordHolder): number {
    return usesProvider || this.isOff ? (recoversUntil ?? 0) - this.engine.clock.now() : Infinity;
  }

  requireUsable(account: PasswordHolder): void {
    if (this.timeLeft(account) > 0) return;
    throw new Refusal(
      'conflict',
      this.isOff ? msg('passwords_off') : msg('linked_user_has_no_password', { user: account.name }),
    );
  }

  /** Has a user who is signed in show that they are at the keyboard. */
  async requireOwn(account: PasswordHolder, password: string, field: string, address: string): Promise<void> {
    this.requireUsable(account);
    if (await this.passes(account.name, account, password, address)) return;
    const message = msg('wrong_current_password');
    throw new Refusal('invalid', message, [{ message, path: [field] }]);
  }

  async passes(
    name: string,
    account: PasswordHolder | null,
    password: string,
    address: string,
  ): Promise<boolean> {
    const nameHash = hashName(account?.name ?? name);
    await this.countGuess(nameHash, address);
    const matches = await matchesPassword(password, account?.passwordHash);
    const passed = matches && account !== null && !account.disabled && this.timeLeft(account) > 0;
    if (passed) await this.guesses.delete({ nameHash, address });
    return passed;
  }

  async forgive(name: string): Promise<void> {
    await this.guesses.delete({ nameHash: hashName(name) });
  }

  /** A guess is counted before it is checked, so that guesses sent together are counted too. */
  private async countGuess(nameHash: string, address: string): Promise<void> {
    const now = this.engine.clock.now();
    const { atNameFromAddress, atName, fromAddress } = MOST_GUESSES;
    const counted = await this.engine.orm.transaction(async (manager) => {
      await manager.query('LOCK password_guess IN EXCLUSIVE MODE');
      await manager.delete(PasswordGuess, { at: LessThanOrEqual(now - WINDOW) });
      return manager.query<unknown[]>(
        `INSERT INTO password_guess (name_hash, address, at)
         SELECT $1, $2, $3 FROM password_guess
         HAVING count(*) FILTER (WHERE name_hash = $1 AND address = $2) < $4
           AND count(*) FILTER (WHERE name_hash = $1) < $5 AND count(*) FILTER (WHERE address = $2) < $6
         RETURNING id`,
        [nameHash, address, now, atNameFromAddress, atName, fromAddress],
      );
    });
    if (counted.length === 0) {
      throw new Refusal('throttled', msg('too_many_passwords', { minutes: WINDOW / MINUTE }));
    }
  }
}

function hashName(name: string): string {
  return hash('sha256', name.toLowerCase());
}
