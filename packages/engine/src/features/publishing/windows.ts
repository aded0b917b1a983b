import { columns } from '../../database/connection';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { BATCH_COST, TASK_COST } from './batch-size';

/** A task's scheduled instances with `from <= plan time < until`. */
export interface Span {
  taskId: number;
  from: number;
  until?: number;
}

/** A span that fits a batch. A task's last has no end, so it also covers what is generated after the plan is made. */
export interface Window extends Span {
  cost: number;
}

/** The instances `i` of the spans `w`. The query's first parameters are `windowColumns`. OFFSET 0 keeps it on the index. */
export const INSTANCES_IN_WINDOWS = `unnest($1::int[], $2::bigint[], $3::bigint[]) AS w (task_id, since, until), LATERAL (
  SELECT * FROM task_instance WHERE task_id = w.task_id AND run_group_id = ${SCHEDULE_GROUP}
    AND plan_time >= w.since AND plan_time < coalesce(w.until, 9223372036854775807) OFFSET 0) i`;

export const UNSTARTED = "i.attempts = 0 AND i.state IN ('waiting', 'paused', 'queued')";

export function windowColumns(
  spans: Span[],
): [(number | null)[], (number | null)[], (number | null | undefined)[]] {
  return columns(spans, 'taskId', 'from', 'until');
}

/** The work on one instance. */
export interface Work {
  planTime: number;
  cost: number;
}

/** Covers all of a task's time since `from` with windows that each fit a batch. `cutAt` may move a cut back. */
export function windowsOver(
  taskId: number,
  from: number,
  work: Work[],
  cutAt = (planTime: number): number => planTime,
): Window[] {
  const windows: Window[] = [{ taskId, from, cost: TASK_COST }];
  for (const { planTime, cost } of work.toSorted((a, b) => a.planTime - b.planTime)) {
    const last = windows.at(-1)!;
    if (last.cost + cost > BATCH_COST && cutAt(planTime) > last.from) {
      last.until = cutAt(planTime);
      windows.push({ taskId, from: last.until, cost: TASK_COST });
    }
    windows.at(-1)!.cost += cost;
  }
  return windows;
}
