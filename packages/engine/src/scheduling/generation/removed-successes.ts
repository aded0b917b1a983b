import type { Timeline } from '@daywheel/core/schedule/timeline';
import { columns, type Queryable } from '../../database/connection';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { scheduledSlots } from './scheduled-slots';

export interface TaskSpan {
  taskId: number;
  first?: number;
  last?: number;
}

interface Pruned {
  taskId: number;
  timeline: Timeline;
  first: number;
  until: number;
  exceptions: number[];
}

/** Task spans as the table `s`. The query's parameters are their three columns. */
export const SPANS = 'unnest($1::int[], $2::bigint[], $3::bigint[]) AS s (task_id, first, last)';
export const IN_SPAN = 'task_id = s.task_id AND plan_time BETWEEN s.first AND s.last';

const PRUNED = `
  SELECT t.id AS "taskId", timeline, s.first, least(pruned_before, s.last + 1) AS until,
    to_json(ARRAY(
      SELECT plan_time FROM removed_slot WHERE ${IN_SPAN}
      UNION ALL SELECT plan_time FROM task_instance WHERE ${IN_SPAN} AND run_group_id = ${SCHEDULE_GROUP}
    )) AS exceptions
  FROM ${SPANS} JOIN task t ON t.id = s.task_id
  WHERE pruned_before > s.first`;

/** The plan times in these spans at which a scheduled instance succeeded, and has since been removed. */
export async function removedSuccesses(
  db: Queryable,
  spans: TaskSpan[],
): Promise<{ taskId: number; times: number[] }[]> {
  const rows = await db.query<Pruned>(PRUNED, columns(spans, 'taskId', 'first', 'last'));
  return rows.map(({ taskId, timeline, first, until, exceptions }) => {
    const excepted = new Set(exceptions);
    const scheduled = scheduledSlots(timeline, first, until).map(({ planTime }) => planTime);
    return { taskId, times: scheduled.filter((time) => !excepted.has(time)) };
  });
}
