import type { Tx } from '../database/transaction';
import { reconsider, settle } from '../transitions/settle';
import type { Consequences } from './verdicts';

/** Queues the steps that were released, and settles those that moved. */
export async function follow(tx: Tx, { moved, released }: Consequences): Promise<void> {
  await reconsider(tx, released, { cause: 'upstream' });
  await settle(tx, moved);
}
