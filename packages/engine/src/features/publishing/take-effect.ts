import { isDeepStrictEqual } from 'node:util';
import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { publishOnto } from '@daywheel/core/schedule/takeover';
import type { Timeline } from '@daywheel/core/schedule/timeline';
import { DAY } from '@daywheel/core/time/duration';
import { rematch } from '../../lifecycle/dependencies/rematch';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { scheduledSlots } from '../../scheduling/generation/scheduled-slots';
import { pinLatest } from '../../scheduling/rerun';
import type { Candidate } from './candidates';

/** Midnight, when a version that is still to take effect does so, is never further off. */
const LONGEST_DELAY = 2 * DAY;

/** Whether publishing the task's current version as `immediate` would change any slot from now on. */
export function isStillToTakeEffect({ timeline, timing, number }: Candidate, now: number): boolean {
  if (number === null || (timeline.at(-1)?.from ?? now) <= now) return false;
  const slotsAhead = (of: Timeline): number[][] =>
    scheduledSlots(of, now, now + LONGEST_DELAY).map(({ planTime, version }) => [planTime, version]);
  const hastened = publishOnto(timeline, { timing, version: number, mode: 'immediate', now });
  return !isDeepStrictEqual(slotsAhead(timeline), slotsAhead(hastened.timeline));
}

export interface Overdue {
  id: number;
  taskId: number;
  planTime: number;
}

/** The instances of these tasks that are past their plan time, and would still start on an older version. */
export function overdueOnOldCode(tx: Tx, taskIds: number[]): Promise<Overdue[]> {
  return tx.query(
    `SELECT i.id, t.id AS "taskId", i.plan_time AS "planTime" FROM task t JOIN task_instance i ON i.task_id = t.id
     WHERE t.id = ANY($1::int[]) AND i.run_group_id = ${SCHEDULE_GROUP} AND i.plan_time <= $2 AND i.attempts = 0
       AND i.state IN ('waiting', 'queued', 'paused') AND i.version_id <> t.version_id ORDER BY i.plan_time`,
    [taskIds, tx.now],
  );
}

/** Puts those instances on their task's current version, and returns them. */
export async function repairOverdue(tx: Tx, taskIds: number[], cause: Cause): Promise<Overdue[]> {
  const overdue = await overdueOnOldCode(tx, taskIds);
  await pinLatest(tx, idsOf(overdue));
  await rematch(tx, idsOf(overdue));
  await reconsider(tx, idsOf(overdue), cause);
  return overdue;
}
