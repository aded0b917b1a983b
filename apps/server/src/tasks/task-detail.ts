import type { TaskDetail, TaskEventView, TaskRef } from '@daywheel/core/api/tasks';
import { commentOf } from '@daywheel/core/lifecycle/causes';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { latestTimingFrom } from '@daywheel/core/schedule/timeline';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { type FoundTask, latestDefinition } from './find-task';
import { readTasks } from './task-list';
import { TASK_REF, TASKS_IN_PROJECTS } from './task-refs';

const DOWNSTREAMS_SHOWN = 100;

export async function readTaskDetail(engine: Engine, task: FoundTask): Promise<Untranslated<TaskDetail>> {
  const [[view], upstreams, downstreams] = await Promise.all([
    readTasks(engine, [task.id]),
    engine.query<TaskRef & { table: string | null }>(
      `SELECT ${TASK_REF}, inferred."table" FROM ${TASKS_IN_PROJECTS} JOIN task_link l ON l.upstream_id = t.id
       LEFT JOIN jsonb_to_recordset((SELECT upstreams FROM version WHERE id = $2)) AS inferred ("taskId" int, "table" text)
         ON inferred."taskId" = t.id AND inferred."table" IS NOT NULL
       WHERE l.task_id = $1 ORDER BY t.name`,
      [task.id, task.versionId],
    ),
    engine.query<TaskRef & { total: number }>(
      `SELECT ${TASK_REF}, count(*) OVER () AS total FROM ${TASKS_IN_PROJECTS} JOIN task_link l ON l.task_id = t.id
       WHERE l.upstream_id = $1 AND t.state <> 'offline' ORDER BY t.name LIMIT ${DOWNSTREAMS_SHOWN}`,
      [task.id],
    ),
  ]);
  return {
    ...view!,
    definition: task.published,
    scheduledFrom: formatOptionalTime(latestTimingFrom(task.timeline), task.timezone),
    draft: latestDefinition(task),
    revision: task.draftRevision,
    source: task.source,
    upstreams,
    downstreams: downstreams.map(({ total: _total, ...downstream }) => downstream),
    downstreamCount: downstreams[0]?.total ?? 0,
  };
}

export async function readTaskHistory(
  engine: Engine,
  task: FoundTask,
  limit: number,
): Promise<Untranslated<TaskEventView>[]> {
  const events = await engine.query<Omit<TaskEventView, 'at'> & { at: number }>(
    'SELECT at, state, cause, actor, comment FROM task_event WHERE task_id = $1 ORDER BY id DESC LIMIT $2',
    [task.id, limit],
  );
  return events.map((event) => ({
    ...event,
    at: formatTime(event.at, task.timezone),
    comment: commentOf(event),
  }));
}
