import type { BackfillPreview } from '@daywheel/core/api/backfills';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { coversSlot } from '../../lifecycle/dependencies/slot-result';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { dropDone } from './drop-succeeded';
import { allRuns, type Plan } from './plan';

const TIMES_SHOWN = 5;

/** Plan times, by task id. */
type Times = Map<number, Set<number>>;

/** The upstream slots with no success that a backfill needs, and does not run itself. */
export interface Outside {
  /** Those with an instance that failed, was skipped or has yet to end. */
  awaited: Times;
  /** Those of `awaited` that have no scheduled instance, but one of another backfill. */
  missing: Times;
  ignored: Times;
}

function add(times: Times, taskId: number, time: number): void {
  times.set(taskId, (times.get(taskId) ?? new Set<number>()).add(time));
}

export async function findOutside(db: Queryable, plan: Plan, ignoreAll: boolean): Promise<Outside> {
  const outside: Outside = { awaited: new Map(), missing: new Map(), ignored: new Map() };
  for (const { upstreams } of allRuns(plan)) {
    for (const { upstreamId, slotTime } of upstreams) {
      if (!plan.runs.get(upstreamId)?.has(slotTime)) add(outside.ignored, upstreamId, slotTime);
    }
  }
  await dropDone(db, outside.ignored, plan.tasks);
  if (ignoreAll) return outside;

  const unmet = [...outside.ignored].flatMap(([taskId, times]) => [...times].map((time) => [taskId, time]));
  // An instance that was skipped by going offline or by a cancelled backfill will never run, and is treated as absent.
  const instances = await db.query<{ taskId: number; planTime: number; missing: boolean }>(
    `SELECT task_id AS "taskId", plan_time AS "planTime", bool_and(kind = 'backfill') AS missing
     FROM unnest($1::int[], $2::bigint[]) AS slot (task_id, plan_time) JOIN task_instance u USING (task_id, plan_time)
     WHERE CASE WHEN run_group_id = ${SCHEDULE_GROUP} THEN reason IS DISTINCT FROM 'offline'
       ELSE ${coversSlot('u')} AND state <> 'skipped' END
     GROUP BY 1, 2`,
    [unmet.map(([taskId]) => taskId), unmet.map(([, time]) => time)],
  );
  for (const { taskId, planTime, missing } of instances) {
    outside.ignored.get(taskId)!.delete(planTime);
    add(outside.awaited, taskId, planTime);
    if (missing) add(outside.missing, taskId, planTime);
  }
  return outside;
}

export function listSlots({ tasks }: Plan, slots: Times): BackfillPreview['unmetUpstreams'] {
  return [...slots]
    .filter(([, times]) => times.size > 0)
    .map(([taskId, times]) => {
      const { project, name, timezone } = tasks.get(taskId)!;
      const first = [...times].sort((a, b) => a - b).slice(0, TIMES_SHOWN);
      return {
        project,
        task: name,
        count: times.size,
        first: first.map((time) => formatTime(time, timezone)),
      };
    });
}
