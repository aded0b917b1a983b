import { idsOf } from '@daywheel/core/ids-of';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../tx';

// Instances to look at in a later turn of the writer. A row here costs far less than changing the instance.

/** Stands for the change of a deferral that waits for none. The timers take those. */
export const NO_CHANGE = 0;

export interface Deferral {
  id: number;
  taskId: number;
  planTime: number;
}

/** For instances of frozen tasks, until their change has been carried out. */
export async function deferUntilThaw(tx: Tx, deferrals: Deferral[]): Promise<void> {
  if (deferrals.length === 0) return;
  await tx.query(
    `INSERT INTO deferral (change_id, plan_time, instance_id)
     SELECT c.id, d.plan_time, d.id FROM unnest($1::bigint[], $2::int[], $3::bigint[]) AS d (id, task_id, plan_time)
       JOIN change c ON c.state = 'carrying_out' AND c.frozen @> d.task_id
     ON CONFLICT DO NOTHING`,
    columns(deferrals, 'id', 'taskId', 'planTime'),
  );
}

export async function deferToTimers(tx: Tx, deferrals: Deferral[]): Promise<void> {
  await tx.query(
    `INSERT INTO deferral (change_id, plan_time, instance_id)
     SELECT ${NO_CHANGE}, * FROM unnest($1::bigint[], $2::bigint[]) ON CONFLICT DO NOTHING`,
    columns(deferrals, 'planTime', 'id'),
  );
  tx.signals.add('timers');
}

export async function leaveToTimers(tx: Tx, changeId: number): Promise<void> {
  await tx.query(
    `WITH taken AS (DELETE FROM deferral WHERE change_id = $1 RETURNING plan_time, instance_id)
     INSERT INTO deferral (change_id, plan_time, instance_id) SELECT ${NO_CHANGE}, * FROM taken ON CONFLICT DO NOTHING`,
    [changeId],
  );
  tx.signals.add('timers');
}

const DEFER_EXCESS: Statement = {
  name: 'defer_excess',
  text: `WITH given AS MATERIALIZED (
      SELECT id, plan_time, state = 'waiting'
        AND row_number() OVER (ORDER BY state <> 'waiting', kind = 'backfill', plan_time, priority DESC, id) > $2 AS is_excess
      FROM instance WHERE id = ANY($1::bigint[])
    ), deferred AS (
      INSERT INTO deferral (change_id, plan_time, instance_id) SELECT ${NO_CHANGE}, plan_time, id FROM given WHERE is_excess
      ON CONFLICT DO NOTHING
    )
    SELECT id FROM given WHERE NOT is_excess`,
};

/**
 * Leaves all but the first `kept` waiting instances to the timers, and returns the rest. One in another state is not
 * deferred, because a worker could claim it meanwhile.
 */
export async function deferExcess(tx: Tx, ids: number[], kept: number): Promise<number[]> {
  tx.signals.add('timers');
  return idsOf(await tx.run<{ id: number }>(DEFER_EXCESS, [ids, kept]));
}

const TAKE_DEFERRED: Statement = {
  name: 'take_deferred',
  text: `DELETE FROM deferral WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM deferral WHERE change_id = $1 ORDER BY plan_time, instance_id LIMIT $2
    )) RETURNING instance_id AS id`,
};

/** Removes and returns the oldest that wait for this change. */
export async function takeDeferred(tx: Tx, changeId: number, limit: number): Promise<number[]> {
  return idsOf(await tx.run<{ id: number }>(TAKE_DEFERRED, [changeId, limit]));
}
