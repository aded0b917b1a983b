import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { takeOffline } from '@daywheel/core/schedule/timeline';
import type { Queryable } from '../../database/connection';
import { ENDED } from '../../database/ended-states';
import { cutAtInstances } from '../../lifecycle/dependencies/cuts';
import { dependentsOf, rematch } from '../../lifecycle/dependencies/rematch';
import { dependenciesOnTask } from '../../lifecycle/dependencies/stored';
import { AWAITS } from '../../lifecycle/dependencies/walk';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import type { Moved } from '../../lifecycle/transitions/move';
import { liftPause, settlePause } from '../../lifecycle/transitions/pause';
import { reconsider, transition } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { callOff } from '../../scheduling/dispatch/stop';
import { loadTasks } from './candidates';
import { recordTasks } from './versions';

/**
 * Stops scheduling these tasks, and returns the instances that this skipped. The caller checks their downstream.
 * A task in `keptUntil` still runs its instances that are planned before that time.
 */
export async function goOffline(
  tx: Tx,
  taskIds: number[],
  cause: Cause,
  keptUntil = new Map<number, number>(),
): Promise<Moved[]> {
  if (taskIds.length === 0) return [];
  const tasks = await loadTasks(tx, "t.id = ANY($1::int[]) AND t.state IN ('scheduling', 'paused')", [
    taskIds,
  ]);
  const ids = tasks.map(({ taskId }) => taskId);
  // Slots that generation has yet to catch up on will never have an instance, so they too count as offline.
  const timelines = tasks.map(({ taskId, timeline, generatedUntil }) =>
    JSON.stringify(
      takeOffline(timeline, Math.min(keptUntil.get(taskId) ?? tx.now + 1, generatedUntil ?? Infinity) - 1),
    ),
  );
  await tx.query(
    `UPDATE task t SET state = 'offline', timeline = n.timeline, generated_until = NULL, generate_due_at = NULL,
       generation_error = NULL
     FROM unnest($1::int[], $2::jsonb[]) AS n (id, timeline) WHERE t.id = n.id`,
    [ids, timelines],
  );
  await recordTasks(tx, ids, cause);
  const unended = await tx.query<{ id: number; was: InstanceState }>(
    `SELECT i.id, i.state AS was FROM unnest($1::int[], $2::bigint[]) AS t (id, kept_until) JOIN task_instance i ON i.task_id = t.id
     WHERE run_group_id = ${SCHEDULE_GROUP} AND state NOT IN ${ENDED} AND (plan_time < kept_until) IS NOT TRUE`,
    [ids, ids.map((id) => keptUntil.get(id) ?? null)],
  );
  const skipped = await transition(
    tx,
    unended
      .filter(({ was }) => was !== 'running')
      .map((instance) => ({ ...instance, state: 'skipped', reason: 'offline' })),
    cause,
  );
  const running = idsOf(unended.filter(({ was }) => was === 'running'));
  await callOff(tx, running, cause);
  await settlePause(tx, await liftPause(tx, running, ['task']), cause);
  const dependents = await dependentsOf(
    tx,
    ids.map((taskId) => ({ taskId, changedFrom: tx.now })),
  );
  await rematch(tx, dependents);
  await reconsider(tx, dependents, cause);
  return skipped;
}

/**
 * Instances of other tasks that wait for a slot of these tasks which will no longer run. Such an instance is on an
 * older version, for example today's after the dependency was removed from tomorrow on.
 */
export function strandedBy(
  db: Queryable,
  taskIds: number[],
  goingOn: InstanceState[],
): Promise<{ id: number; taskId: number; upstreamId: number }[]> {
  return db.query(
    `SELECT DISTINCT i.id, i.task_id AS "taskId", d.upstream_id AS "upstreamId"
     FROM unnest($1::int[]) AS upstream (id), LATERAL ${cutAtInstances(dependenciesOnTask('upstream.id'))} d
       JOIN instance i ON i.id = d.instance_id
     WHERE d.run_group_id = ${SCHEDULE_GROUP} AND NOT d.met AND i.task_id <> ALL($1)
       AND i.state IN ('waiting', 'paused') AND NOT EXISTS (
         SELECT FROM task_instance u WHERE ${AWAITS} AND u.state = ANY($2::instance_state[]))`,
    [taskIds, goingOn],
  );
}
