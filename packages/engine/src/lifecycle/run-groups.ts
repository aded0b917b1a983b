// A run group is the instances that one request started: a backfill, or a manual run. A slot has at most one
// instance in each group, and a dependency names the group in which it waits for a slot.
import type { InstanceKind } from '@daywheel/core/lifecycle/states';
import type { Tx } from './tx';

export interface RunGroup {
  id: number;
  /** The kind of all its instances. */
  kind: InstanceKind;
}

/** The id of the one group that all scheduled instances are in. No request started it, so it has no row. */
export const SCHEDULE_GROUP = 0;

/** Followed by the id of a group that has a row: its instances, without workflows' steps. This fits an index. */
export const OF_RUN_GROUP = "kind <> 'scheduled' AND parent_id IS NULL AND run_group_id =";

export async function createRunGroup(tx: Tx, kind: Exclude<InstanceKind, 'scheduled'>): Promise<RunGroup> {
  const [group] = await tx.query<{ id: number }>(
    'INSERT INTO run_group (kind, created_at) VALUES ($1, $2) RETURNING id',
    [kind, tx.now],
  );
  return { id: group!.id, kind };
}
