import { SECOND } from '@daywheel/core/time/duration';
import type { Engine } from '../../runtime/engine';
import type { DueJob, JobKind } from '../../runtime/queue/job-worker';
import { DELIVERIES } from '../channels/store';
import { claimChannel, deliver, type DeliveryOptions, HAS_PENDING } from './deliver';

const WAITING = `SELECT id, greatest(free_at, claimed_until) AS at FROM channel c WHERE ${HAS_PENDING}`;

/** A job names a channel, and sends it one message. The next is a job that is delayed by the channel's pause. */
export function deliveryJobs(engine: Engine, options: DeliveryOptions): JobKind {
  return {
    name: DELIVERIES,
    // A channel sends one message at a time. With room for so many, those that hang delay no other.
    concurrency: 1000,
    sweepEvery: 30 * SECOND,
    pending: (limit) => engine.query<DueJob>(`${WAITING} ORDER BY at LIMIT $1`, [limit]),
    async run(id) {
      const channel = await claimChannel(engine, id);
      if (channel) await deliver(engine, options, channel);
      const [next] = await engine.query<DueJob>(`${WAITING} AND id = $1`, [id]);
      return next?.at;
    },
  };
}
