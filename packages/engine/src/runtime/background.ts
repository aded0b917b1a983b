import { Mutex } from 'es-toolkit';
import type { Tx } from '../lifecycle/tx';
import type { Engine } from './engine';

const lanes = new WeakMap<Engine, Mutex>();

/**
 * A turn of the writer for one batch of long work. A process's batches share one lane, so a worker's exchange or a
 * small request waits for at most one of them.
 */
export async function transactInBackground<T>(engine: Engine, work: (tx: Tx) => Promise<T>): Promise<T> {
  const lane = lanes.get(engine) ?? new Mutex();
  lanes.set(engine, lane);
  await lane.acquire();
  return engine.transact(work).finally(() => lane.release());
}
