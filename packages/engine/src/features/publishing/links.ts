import { findCycle } from '@daywheel/core/definition/cycles';
import { idsOf } from '@daywheel/core/ids-of';
import { msg, sentences } from '@daywheel/core/messages/message';
import { difference } from 'es-toolkit/array/difference';
import { columns, type Queryable } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../../lifecycle/tx';
import type { Candidate } from './candidates';
import type { Overlay } from './overlay';
import { problemOf, refuseIfAny } from './problems';

/** These tasks' upstreams, and the stored ones of all that lies above them. */
export async function graphAbove(
  db: Queryable,
  links: Map<number, number[]>,
): Promise<{ graph: Map<number, number[]>; stored: number[] }> {
  const rows = await db.query<{ id: number; upstreams: number[] }>(
    `WITH RECURSIVE above (id) AS (
       SELECT unnest($1::int[])
       UNION SELECT unnest(ARRAY(SELECT upstream_id FROM task_link WHERE task_id = above.id)) FROM above
     ) SELECT id, ARRAY(SELECT upstream_id FROM task_link WHERE task_id = above.id) AS upstreams FROM above`,
    [[...new Set([...links.values()].flat().filter((id) => !links.has(id)))]],
  );
  const graph = new Map(links);
  for (const { id, upstreams } of rows) if (!links.has(id)) graph.set(id, upstreams);
  return { graph, stored: idsOf(rows) };
}

/** Any new cycle passes through a changed task, so only what lies upstream of those is searched. */
export async function findPlannedCycle(db: Queryable, overlay: Overlay): Promise<number[] | null> {
  const { graph, stored } = await graphAbove(db, overlay.links);
  overlay.assumed = stored;
  return findCycle(graph);
}

export async function refuseCycle(
  db: Queryable,
  overlay: Overlay,
  project: string,
  cycle: number[],
  changed: Candidate[],
): Promise<void> {
  const pathOf = await overlay.pathsOf(db, project, cycle);
  const members = new Set(cycle);
  const message = sentences(
    msg('dependencies_form_cycle', { path: cycle.map(pathOf).join(' -> ') }),
    cycle.length === 2 && msg('wait_for_own_run'),
  );
  const culprit = changed.find(({ taskId }) => members.has(taskId));
  // A cycle of stored tasks alone is due to a publish that is half carried out. The plan then waits for that one.
  if (culprit) refuseIfAny([problemOf(culprit, message, ['depends_on'])]);
}

/** Refuses to leave an online task with an upstream that goes offline, or a scheduled one with an upstream that loses its schedule. */
export async function refuseStranding(
  db: Queryable,
  overlay: Overlay,
  project: string,
  { leaving, unscheduled, bystanders }: Record<'leaving' | 'unscheduled' | 'bystanders', number[]>,
): Promise<void> {
  if (leaving.length + unscheduled.length === 0) return;
  // The plan's own tasks have been checked against their new upstreams, apart from the bystanders.
  const checked = difference([...overlay.tasks.keys()], bystanders);
  const stranded = await db.query<{ taskId: number; upstreamId: number }>(
    `SELECT l.task_id AS "taskId", l.upstream_id AS "upstreamId"
     FROM task_link l JOIN task t ON t.id = l.task_id
     WHERE l.upstream_id = ANY($1::int[] || $3::int[]) AND t.state <> 'offline'
       AND (l.upstream_id = ANY($1) OR (SELECT definition ? 'schedule' FROM version WHERE id = t.version_id))
       AND NOT EXISTS (SELECT FROM unnest($2::int[]) AS planned (id) WHERE planned.id = t.id) ORDER BY 2, 1`,
    [leaving, checked, unscheduled],
  );
  const pathOf = await overlay.pathsOf(
    db,
    project,
    stranded.map(({ taskId }) => taskId),
  );
  // A bystander has let go of what it had by its tables.
  const held = stranded.filter(
    ({ taskId, upstreamId }) => overlay.links.get(taskId)?.includes(upstreamId) ?? true,
  );
  refuseIfAny(
    held.map(({ taskId, upstreamId }) => ({
      task: pathOf(upstreamId),
      message: msg('upstream_would_stop', { task: pathOf(taskId), upstream: pathOf(upstreamId) }),
    })),
  );
}

const DELETE_LINKS: Statement = {
  name: 'delete_links',
  text: 'DELETE FROM task_link WHERE task_id = ANY($1::int[])',
};

const INSERT_LINKS: Statement = {
  name: 'insert_links',
  text: `WITH links AS (
      SELECT *, coalesce((SELECT project_id FROM task WHERE id = l.upstream_id), $4) AS upstream_project_id
      FROM unnest($1::int[], $2::int[], $3::int[]) AS l (task_id, upstream_id, project_id)
    ), crossing AS (
      INSERT INTO cross_project_task
      SELECT project_id, task_id, upstream_project_id FROM links WHERE project_id <> upstream_project_id ON CONFLICT DO NOTHING
    )
    INSERT INTO task_link SELECT task_id, upstream_id, project_id <> upstream_project_id FROM links`,
};

/** Replaces these tasks' part of the task graph. An upstream may be a new task that a later step stores. */
export async function storeLinks(
  tx: Tx,
  tasks: { taskId: number; projectId: number; upstreamIds: number[] }[],
  newTasksProjectId: number,
): Promise<void> {
  const links = tasks.flatMap(({ taskId, projectId, upstreamIds }) =>
    [...new Set(upstreamIds)].map((upstreamId) => ({ taskId, upstreamId, projectId })),
  );
  await Promise.all([
    tx.run(DELETE_LINKS, columns(tasks, 'taskId')),
    tx.run(INSERT_LINKS, [...columns(links, 'taskId', 'upstreamId', 'projectId'), newTasksProjectId]),
  ]);
}
