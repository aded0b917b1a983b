import { isDeepStrictEqual } from 'node:util';
import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { publishOnto } from '@daywheel/core/schedule/takeover';
import type { Timeline } from '@daywheel/core/schedule/timeline';
import { DAY } from '@daywheel/core/time/duration';
import { columns, type Queryable } from '../../database/connection';
import { rematch } from '../../lifecycle/dependencies/rematch';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { scheduledSlots } from '../../scheduling/generation/scheduled-slots';
import { pinLatest } from '../../scheduling/rerun';
import type { Candidate } from './candidates';
import { INSTANCES_IN_WINDOWS, type Span, UNSTARTED, windowColumns } from './windows';

/** Midnight, when a version that is still to take effect does so, is never further off. */
const LONGEST_DELAY = 2 * DAY;

/** Whether publishing the task's current version as `immediate` would change any slot from now on. */
export function isStillToTakeEffect({ timeline, timing, number, project }: Candidate, now: number): boolean {
  if (number === null || !project.schedulesOn || (timeline.at(-1)?.from ?? now) <= now) return false;
  const slotsAhead = (of: Timeline): number[][] =>
    scheduledSlots(of, now, now + LONGEST_DELAY).map(({ planTime, version }) => [planTime, version]);
  const hastened = publishOnto(timeline, { timing, version: number, mode: 'immediate', now });
  return !isDeepStrictEqual(slotsAhead(timeline), slotsAhead(hastened.timeline));
}

/** The plan time of each task's earliest instance that is overdue, and would still start on another version than this. */
export async function firstOverdue(
  db: Queryable,
  tasks: { taskId: number; version: number }[],
  now: number,
): Promise<Map<number, number>> {
  const rows = await db.query<{ taskId: number; planTime: number }>(
    `SELECT t.id AS "taskId", /* not null */ min(i.plan_time) AS "planTime"
     FROM unnest($1::int[], $2::int[]) AS t (id, number) JOIN task_instance i ON i.task_id = t.id JOIN version v ON v.id = i.version_id
     WHERE i.run_group_id = ${SCHEDULE_GROUP} AND i.plan_time <= $3 AND ${UNSTARTED} AND v.number <> t.number GROUP BY t.id`,
    [...columns(tasks, 'taskId', 'version'), now],
  );
  return new Map(rows.map(({ taskId, planTime }) => [taskId, planTime]));
}

/** Puts the instances in these spans that were overdue at `now`, and have not started, on their task's current version. */
export async function repairOverdue(tx: Tx, spans: Span[], now: number, cause: Cause): Promise<void> {
  const overdue = await tx.query<{ id: number }>(
    `SELECT i.id FROM ${INSTANCES_IN_WINDOWS}
     WHERE i.plan_time <= $4 AND ${UNSTARTED} AND i.version_id <> (SELECT version_id FROM task WHERE id = w.task_id)`,
    [...windowColumns(spans), now],
  );
  await pinLatest(tx, idsOf(overdue));
  await rematch(tx, idsOf(overdue));
  await reconsider(tx, idsOf(overdue), cause);
}
