import { setTimeout as delay } from 'node:timers/promises';
import { environmentFlag } from '@daywheel/core/environment';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Engine } from '../engine';
import { FAILURES_UNTIL_STUCK } from './carry-out';
import type { ChangeRequest } from './kind';
import { type NotItsTurn, UNDECIDED, UNDER_WAY } from './turns';

const RENEW_EVERY_MS = 250;
const LEASE = "clock_timestamp() + interval '10 seconds'";
export const LOOK_AGAIN_MS = 25;

export const cancelled = (): Refusal => new Refusal('conflict', msg('change_cancelled'));

/**
 * A request that could not be done at once, until its decision. It has a row, so that it can be seen and cancelled
 * from any server. A preview has none, and is cancelled by hanging up.
 */
export class Undecided {
  id: number | undefined;
  private renewing: NodeJS.Timeout | undefined;
  private readonly cancellation = new AbortController();
  readonly signal = this.cancellation.signal;

  constructor(
    private readonly engine: Engine,
    private readonly kind: string,
    private readonly request: ChangeRequest,
  ) {}

  async open(): Promise<void> {
    if (this.renewing) return;
    const { actor, projectId, dryRun } = this.request;
    this.renewing = setInterval(() => void this.renew(), RENEW_EVERY_MS);
    if (dryRun) return;
    const [row] = await this.engine.query<{ id: number }>(
      `INSERT INTO change (kind, request_key, project_id, actor, created_at, state, alive_until, environment)
       VALUES ($1, $2, $3, $4, $5, 'planning', ${LEASE}, $6) RETURNING id`,
      [this.kind, actor.request?.key, projectId, actor.name, this.engine.clock.now(), actor.environment],
    );
    this.id = row!.id;
    this.engine.signals.send('changed');
  }

  /** From now on, later changes to the same tasks wait for this one. */
  async awaitTurn({ otherId, concerns }: NotItsTurn): Promise<void> {
    await this.engine.query(
      `UPDATE change SET state = 'waiting', reserved = true, concerned = coalesce($2::text::int4multirange, concerned),
         keys = coalesce($3, keys) WHERE id = $1 AND ${UNDECIDED}`,
      [this.id, concerns?.concerned, concerns?.keys],
    );
    for (;;) {
      this.signal.throwIfAborted();
      const [other] = await this.engine.query<{ failures: number }>(
        `SELECT failures FROM change WHERE id = $1 AND (${UNDER_WAY} OR ${UNDECIDED} AND alive_until > now())`,
        [otherId],
      );
      if (!other) break;
      if (other.failures >= FAILURES_UNTIL_STUCK)
        throw new Refusal(
          'conflict',
          msg('behind_stuck_change', { id: otherId, env: environmentFlag(this.request.actor.environment) }),
        );
      await delay(LOOK_AGAIN_MS);
    }
    await this.engine.query(`UPDATE change SET state = 'planning' WHERE id = $1 AND ${UNDECIDED}`, [this.id]);
  }

  /** Removes the row and its batches, unless the change was decided. The sweep does so if this fails. */
  async close(): Promise<void> {
    clearInterval(this.renewing);
    if (this.id === undefined) return;
    await this.engine
      .query(`DELETE FROM change WHERE id = $1 AND (${UNDECIDED} OR state = 'cancelled')`, [this.id])
      .catch((err: unknown) => this.engine.log.warn({ err }, 'an undecided change was not removed'));
    this.engine.signals.send('changed');
  }

  private async renew(): Promise<void> {
    const { dryRun, actor } = this.request;
    if (dryRun && actor.request?.signal?.aborted) this.cancellation.abort(cancelled());
    if (this.id === undefined) return;
    try {
      const renewed = await this.engine.query(
        `UPDATE change SET alive_until = ${LEASE} WHERE id = $1 AND ${UNDECIDED} RETURNING id`,
        [this.id],
      );
      if (renewed.length === 0) this.cancellation.abort(cancelled());
    } catch (err) {
      this.engine.log.warn({ err }, "a change's lease was not renewed");
    }
  }
}
