import type { Statement } from '../../database/transaction';
import type { Tx } from '../../lifecycle/tx';

const NEXT_IDS: Statement = {
  name: 'next_instance_ids',
  text: "SELECT coalesce(json_agg(nextval('instance_id_seq')), '[]') AS ids FROM generate_series(1, $1::int)",
};

/** Ids for instances that must refer to each other before they are inserted. */
export async function nextInstanceIds(tx: Tx, count: number): Promise<number[]> {
  return (await tx.run<{ ids: number[] }>(NEXT_IDS, [count]))[0]!.ids;
}
