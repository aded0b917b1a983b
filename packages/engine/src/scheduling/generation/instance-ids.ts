import type { Statement } from '../../database/transaction';
import type { Tx } from '../../lifecycle/tx';

// Ids are taken only under the writer's lock, so nobody draws one between these two calls.
const TAKE_IDS: Statement = {
  name: 'take_instance_ids',
  text: "SELECT /* not null */ setval('instance_id_seq', nextval('instance_id_seq') + $1::int - 1) AS last",
};

/** Consecutive ids for instances that must refer to each other before they are inserted. */
export async function nextInstanceIds(tx: Tx, count: number): Promise<number[]> {
  if (count === 0) return [];
  const first = (await tx.run<{ last: number }>(TAKE_IDS, [count]))[0]!.last - count + 1;
  return Array.from({ length: count }, (_, at) => first + at);
}
