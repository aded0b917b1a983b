import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { takeOffline, type Timeline } from '@daywheel/core/schedule/timeline';
import { columns, type Queryable } from '../../database/connection';
import { ENDED } from '../../database/ended-states';
import { cutAtInstances } from '../../lifecycle/dependencies/cuts';
import { dependentsOf, rematch } from '../../lifecycle/dependencies/rematch';
import { dependenciesOnTask } from '../../lifecycle/dependencies/stored';
import { AWAITS } from '../../lifecycle/dependencies/walk';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { liftPause, settlePause } from '../../lifecycle/transitions/pause';
import { reconsider, transition } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { callOff } from '../../scheduling/dispatch/stop';
import { recordTasks } from './versions';
import { INSTANCES_IN_WINDOWS, type Span, windowColumns } from './windows';

export interface Leaving {
  taskId: number;
  /** It still runs its instances that are planned before this time. */
  keptUntil?: number;
}

interface Online {
  timeline: Timeline;
  generatedUntil: number | null;
}

/** Slots that generation has yet to catch up on will never have an instance, so they too count as offline. */
export function offlineTimeline(
  { timeline, generatedUntil }: Online,
  keptUntil: number | undefined,
  now: number,
): Timeline {
  const from = keptUntil === undefined ? now + 1 : Math.max(keptUntil, now);
  return takeOffline(timeline, Math.min(from, generatedUntil ?? Infinity) - 1);
}

/** Gives these tasks no more slots, and returns the ids of those that were online. Their instances stay as they are. */
export async function stopScheduling(
  tx: Tx,
  leaving: Leaving[],
  cause: Cause,
  now: number,
): Promise<number[]> {
  const tasks = await tx.query<Online & { id: number; keptUntil: number | null }>(
    `SELECT id, timeline, generated_until AS "generatedUntil", kept_until AS "keptUntil"
     FROM unnest($1::int[], $2::bigint[]) AS leaving (id, kept_until) JOIN task USING (id)
     WHERE state IN ('scheduling', 'paused')`,
    columns(leaving, 'taskId', 'keptUntil'),
  );
  const timelines = tasks.map((task) =>
    JSON.stringify(offlineTimeline(task, task.keptUntil ?? undefined, now)),
  );
  await tx.query(
    `WITH tables AS (DELETE FROM task_table WHERE task_id = ANY($1::int[]))
     UPDATE task t SET state = 'offline', timeline = n.timeline, generated_until = NULL, generate_due_at = NULL,
       generation_error = NULL
     FROM unnest($1::int[], $2::jsonb[]) AS n (id, timeline) WHERE t.id = n.id`,
    [idsOf(tasks), timelines],
  );
  await recordTasks(tx, idsOf(tasks), cause, now);
  return idsOf(tasks);
}

/** Skips the instances in these spans, of tasks that are offline. One that is running gets no further attempt. */
export async function skipUnended(tx: Tx, spans: Span[], cause: Cause): Promise<void> {
  const unended = await tx.query<{ id: number; was: InstanceState }>(
    `SELECT i.id, i.state AS was FROM ${INSTANCES_IN_WINDOWS} WHERE i.state NOT IN ${ENDED}`,
    windowColumns(spans),
  );
  await transition(
    tx,
    unended
      .filter(({ was }) => was !== 'running')
      .map((instance) => ({ ...instance, state: 'skipped', reason: 'offline' })),
    cause,
  );
  const running = idsOf(unended.filter(({ was }) => was === 'running'));
  await callOff(tx, running, cause);
  await settlePause(tx, await liftPause(tx, running, ['task']), cause);
}

/** Takes a few tasks offline at once. The caller checks their downstream. */
export async function goOffline(tx: Tx, taskIds: number[], cause: Cause): Promise<void> {
  const leaving = taskIds.map((taskId) => ({ taskId }));
  const ids = await stopScheduling(tx, leaving, cause, tx.now);
  await skipUnended(
    tx,
    ids.map((taskId) => ({ taskId, from: 0 })),
    cause,
  );
  const dependents = await dependentsOf(
    tx,
    ids.map((taskId) => ({ taskId, changedFrom: tx.now })),
  );
  await rematch(tx, dependents);
  await reconsider(tx, dependents, cause);
}

/**
 * Instances of other tasks that wait for a slot of these tasks which will no longer run. Such an instance is on an
 * older version, for example today's after the dependency was removed from tomorrow on.
 */
export function strandedBy(
  db: Queryable,
  taskIds: number[],
  goingOn: InstanceState[],
  keptUntil = new Map<number, number>(),
): Promise<{ id: number; taskId: number; upstreamId: number }[]> {
  return db.query(
    `SELECT DISTINCT i.id, i.task_id AS "taskId", d.upstream_id AS "upstreamId"
     FROM unnest($1::int[]) AS upstream (id), LATERAL ${cutAtInstances(dependenciesOnTask('upstream.id'))} d
       JOIN instance i ON i.id = d.instance_id
     WHERE d.run_group_id = ${SCHEDULE_GROUP} AND NOT d.met AND i.task_id <> ALL($1)
       AND i.state IN ('waiting', 'paused') AND NOT EXISTS (
         SELECT FROM task_instance u WHERE ${AWAITS} AND (u.state = ANY($2::instance_state[])
           OR u.state NOT IN ${ENDED} AND u.plan_time < ($3::jsonb->>u.task_id::text)::bigint))`,
    [taskIds, goingOn, JSON.stringify(Object.fromEntries(keptUntil))],
  );
}
