import { setTimeout as delay } from 'node:timers/promises';
import { PROVIDER_ROUTE } from '@daywheel/core/api/accounts';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { MINUTE, SECOND } from '@daywheel/core/time/duration';
import { seal, unseal } from '@daywheel/engine/runtime/credentials/seal';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { ServerSettings } from '../settings';
import { Identities, placeOfToken } from './identities';
import type { Renewal } from './provider';
import { changeRoles } from './roles';

/** Longer than a renewal's requests can take. It is also the pause after one that had no answer. */
const CLAIM_LASTS = 30 * SECOND;
const POLL_MS = 100;

const SWEEP_BATCH = 200;

interface Claimed {
  name: string;
  subject: string;
  groups: string[];
  sealed: Buffer;
}

// A provider may take a refresh token's second use for theft, so one server asks at a time.
const CLAIM = `
  UPDATE identity i SET asked_at = $3, is_being_asked = true FROM account a
  WHERE a.id = $1 AND account_id = $1 AND issuer = $2 AND refresh_token IS NOT NULL AND confirmed_at <= $4
    AND asked_at <= $3::bigint - ${CLAIM_LASTS}
  RETURNING a.name, subject, groups, /* not null */ refresh_token AS sealed`;

// It matches no row if the person has signed in meanwhile, which says more.
const STORE = `
  UPDATE identity SET is_being_asked = false, refresh_token = $3, groups = $4, confirmed_at = coalesce($5, confirmed_at),
    asked_at = CASE WHEN $5::bigint IS NULL THEN asked_at ELSE 0 END
  WHERE account_id = $1 AND refresh_token = $2 AND is_being_asked RETURNING account_id AS id`;

/** Keeps asking the identity provider about those who have signed in, so that what it takes away is soon gone here. */
@Injectable()
export class Renewals implements OnModuleInit, OnModuleDestroy {
  private timer?: NodeJS.Timeout;
  private sweeping?: Promise<void>;
  private isClosed = false;

  constructor(
    private readonly engine: Engine,
    private readonly server: ServerSettings,
    private readonly identities: Identities,
  ) {}

  onModuleInit(): void {
    if (!this.server.signOn) return;
    this.timer = setInterval(() => {
      this.sweeping ??= this.sweep()
        .catch((err: unknown) => this.engine.log.warn({ err }, 'users were not confirmed'))
        .finally(() => (this.sweeping = undefined));
    }, MINUTE).unref();
  }

  async onModuleDestroy(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    await this.sweeping;
  }

  /** A third of the time that an answer holds, which leaves room for a provider that is briefly down. */
  isDue(confirmedAt: number): boolean {
    return confirmedAt <= this.engine.clock.now() - (this.server.signOn?.trustFor ?? 0) / 3;
  }

  /** Asks the provider, and refuses the user unless its last answer still holds. */
  async confirm(accountId: number): Promise<void> {
    const { signOn } = this.server;
    if (!signOn) throw new Refusal('unauthenticated', msg('no_identity_provider'));
    await this.renew(accountId, signOn.trustFor / 3);
    for (let waited = 0; ; waited += POLL_MS) {
      const [state] = await this.engine.query<{ holds: boolean; canRenew: boolean; isBeingAsked: boolean }>(
        `SELECT confirmed_at > $3 IS TRUE AS holds, refresh_token IS NOT NULL AS "canRenew", is_being_asked AS "isBeingAsked"
         FROM identity WHERE account_id = $1 AND issuer = $2`,
        [accountId, signOn.issuer, this.engine.clock.now() - signOn.trustFor],
      );
      if (state?.holds) return;
      if (!state?.canRenew) throw new Refusal('unauthenticated', msg('identity_unconfirmed'));
      if (!state.isBeingAsked || waited >= CLAIM_LASTS)
        throw new Refusal('unauthenticated', msg('provider_unreachable'));
      await delay(POLL_MS);
    }
  }

  /** For people who are not using Daywheel, whose roles still count for their tasks and requests. */
  async sweep(): Promise<void> {
    const { issuer, trustFor } = this.identities.settings;
    const due = await this.engine.query<{ id: number }>(
      `SELECT id FROM identity JOIN account ON id = account_id
       WHERE issuer = $1 AND refresh_token IS NOT NULL AND NOT disabled AND greatest(confirmed_at, asked_at) <= $2
       ORDER BY asked_at, confirmed_at LIMIT ${SWEEP_BATCH}`,
      [issuer, this.engine.clock.now() - trustFor],
    );
    for (const { id } of due) if (!this.isClosed) await this.renew(id, trustFor);
  }

  private async renew(accountId: number, ifOlderThan: number): Promise<void> {
    const now = this.engine.clock.now();
    const [claimed] = await this.engine.query<Claimed>(CLAIM, [
      accountId,
      this.identities.settings.issuer,
      now,
      Math.ceil(now - ifOlderThan),
    ]);
    if (!claimed) return;
    const { secretKey } = this.server;
    const place = placeOfToken(accountId);
    const provider = await this.identities.provider();
    const token = openToken(secretKey, place, claimed.sealed);
    const renewal: Renewal = token ? await provider.renew(claimed.subject, token) : { outcome: 'refused' };

    const isRefused = renewal.outcome === 'refused';
    const next = renewal.refreshToken ? seal(secretKey, place, renewal.refreshToken) : claimed.sealed;
    // A refusal may only mean that the token has expired. The groups stay, for the tasks that run on their roles.
    const groups = renewal.outcome === 'confirmed' ? renewal.groups : claimed.groups;
    const confirmedAt = { confirmed: now, refused: 0, unknown: null }[renewal.outcome];
    const values = [accountId, claimed.sealed, isRefused ? null : next, groups, confirmedAt];
    const joined = groups.filter((group) => !claimed.groups.includes(group));
    const left = claimed.groups.filter((group) => !groups.includes(group));
    if (!isRefused && joined.length + left.length === 0) {
      await this.engine.query<{ id: number }>(STORE, values);
      return;
    }
    await changeRoles(this.engine, async (tx, settle) => {
      if ((await tx.query<{ id: number }>(STORE, values)).length === 0) return;
      await settle([accountId]);
      if (isRefused)
        await tx.query("DELETE FROM credential WHERE account_id = $1 AND kind = 'session'", [accountId]);
      await tx.query(
        `INSERT INTO audit_entry (at, "user", address, route, target, status) VALUES ($1, $2, '', $3, $4, $5)`,
        [
          now,
          claimed.name,
          PROVIDER_ROUTE,
          JSON.stringify(isRefused ? {} : { joined, left }),
          isRefused ? 401 : 200,
        ],
      );
    });
  }
}

/** After a change of the server's key, a new sign-in gives a new token. */
function openToken(key: Buffer, place: string, sealed: Buffer): string | undefined {
  try {
    return unseal(key, place, sealed);
  } catch {
    return undefined;
  }
}
