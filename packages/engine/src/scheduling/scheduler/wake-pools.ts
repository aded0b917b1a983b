import type { Engine } from '../../runtime/engine';
import { poolsWithWork } from '../dispatch/pools';

/** Rebuilds the queue from the `queued` rows, mending what a crash or a wiped Redis dropped. */
export async function wakePools(engine: Engine): Promise<void> {
  for (const pool of await poolsWithWork(engine)) engine.queue.wake(pool);
}
