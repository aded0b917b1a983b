import { findCycle } from '@daywheel/core/definition/cycles';
import { msg, sentences } from '@daywheel/core/messages/message';
import { columns, type Queryable } from '../../database/connection';
import type { Tx } from '../../lifecycle/tx';
import type { Candidate } from './candidates';
import { problemOf, refuseIfAny } from './upstreams';

/** Names tasks as a user of this project would: bare, or project/task. */
export async function taskPaths(
  db: Queryable,
  projectId: number,
  taskIds: number[],
): Promise<Map<number, string>> {
  const rows = await db.query<{ id: number; path: string }>(
    `SELECT t.id, CASE WHEN p.id = $1 THEN '' ELSE p.name || '/' END || t.name AS path
     FROM task t JOIN project p ON p.id = t.project_id WHERE t.id = ANY($2::int[])`,
    [projectId, taskIds],
  );
  return new Map(rows.map(({ id, path }) => [id, path]));
}

/** Any new cycle passes through a changed task, so only what lies upstream of those is searched. */
async function refuseCycle(tx: Tx, projectId: number, changed: Candidate[]): Promise<void> {
  const rows = await tx.query<{ id: number; upstreams: number[] }>(
    `WITH RECURSIVE above (id) AS (
       SELECT unnest($1::int[])
       UNION SELECT unnest(ARRAY(SELECT upstream_id FROM task_link WHERE task_id = above.id)) FROM above
     ) SELECT id, ARRAY(SELECT upstream_id FROM task_link WHERE task_id = above.id) AS upstreams FROM above`,
    columns(changed, 'taskId'),
  );
  const cycle = findCycle(new Map(rows.map(({ id, upstreams }) => [id, upstreams])));
  if (!cycle) return;
  const paths = await taskPaths(tx, projectId, cycle);
  const members = new Set(cycle);
  const message = sentences(
    msg('dependencies_form_cycle', { path: cycle.map((id) => paths.get(id)).join(' -> ') }),
    cycle.length === 2 && msg('wait_for_own_run'),
  );
  refuseIfAny([
    problemOf(
      changed.find(({ taskId }) => members.has(taskId))!,
      message,
      ['depends_on'],
    ),
  ]);
}

/** Online tasks, other than these, that depend on these. */
export function onlineDownstream(
  db: Queryable,
  taskIds: number[],
): Promise<{ taskId: number; upstreamId: number }[]> {
  return db.query(
    `SELECT l.task_id AS "taskId", l.upstream_id AS "upstreamId" FROM task_link l JOIN task t ON t.id = l.task_id
     WHERE l.upstream_id = ANY($1::int[]) AND l.task_id <> ALL($1) AND t.state <> 'offline' ORDER BY 2, 1`,
    [taskIds],
  );
}

/** Records the new task graph, or refuses it. The lock makes this hold when two people publish at once. */
export async function relink(tx: Tx, projectId: number, changed: Candidate[]): Promise<void> {
  const links = changed.flatMap(({ taskId, next }) =>
    next.upstreams.map((upstream) => ({ taskId, upstreamId: upstream.taskId })),
  );
  await tx.query('DELETE FROM task_link WHERE task_id = ANY($1::int[])', columns(changed, 'taskId'));
  await tx.query(
    `INSERT INTO task_link SELECT DISTINCT l.*, u.project_id <> $3
     FROM unnest($1::int[], $2::int[]) AS l (task_id, upstream_id) JOIN task u ON u.id = l.upstream_id`,
    [...columns(links, 'taskId', 'upstreamId'), projectId],
  );
  await refuseCycle(tx, projectId, changed);
}

/** Refuses to leave an online task with an upstream that has no more instances. */
export async function refuseStranding(tx: Tx, projectId: number, stopped: number[]): Promise<void> {
  const stranded = await onlineDownstream(tx, stopped);
  const paths = await taskPaths(
    tx,
    projectId,
    stranded.flatMap(({ taskId, upstreamId }) => [taskId, upstreamId]),
  );
  refuseIfAny(
    stranded.map(({ taskId, upstreamId }) => ({
      task: paths.get(upstreamId),
      message: msg('upstream_would_stop', { task: paths.get(taskId)!, upstream: paths.get(upstreamId)! }),
    })),
  );
}
