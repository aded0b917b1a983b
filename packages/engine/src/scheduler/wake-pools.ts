import { poolsWithWork } from '../dispatch/pools';
import type { Engine } from '../engine';

/** Rebuilds the queue from the `queued` rows, mending what a crash or a wiped Redis dropped. */
export async function wakePools(engine: Engine): Promise<void> {
  for (const pool of await poolsWithWork(engine)) engine.queue.wake(pool);
}
