import type { BackfillPreview } from '@daywheel/core/api/backfills';
import { intersect, subtract } from '@daywheel/core/schedule/range-set';
import { countOf, timesOf } from '@daywheel/core/schedule/slot-range';
import { DAY } from '@daywheel/core/time/duration';
import { formatTime } from '@daywheel/core/time/zone';
import { coversSlot } from '../../lifecycle/dependencies/slot-result';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { dropDone } from './drop-succeeded';
import type { Plan } from './plan';
import { mergeSpans, type Span } from './slots';
import {
  type Corners,
  cornersOf,
  IN_SPAN,
  rangesThrough,
  spanColumns,
  SPANS,
  type Times,
} from './stored-times';

const TIMES_SHOWN = 5;

/** The upstream slots with no success that a backfill needs, and does not run itself. */
export interface Outside {
  /** Those with an instance that failed, was skipped or has yet to end. */
  awaited: Times;
  /** Those of `awaited` that have no scheduled instance, but one of another backfill. */
  missing: Times;
  ignored: Times;
}

function neededOutside(snapshot: Snapshot, { runs, tasks, slots }: Plan): Times {
  const needs = new Map<number, Set<Span[]>>();
  const add = (taskId: number, spans: Span[]): void => {
    needs.set(taskId, (needs.get(taskId) ?? new Set<Span[]>()).add(spans));
  };
  for (const [taskId, reach] of runs) {
    const { upstreams, onPrevious } = tasks.get(taskId)!;
    for (const rule of upstreams) {
      const upstream = slots.get(rule.taskId);
      if (upstream) add(rule.taskId, reach.needsOf(upstream, rule));
    }
    if (onPrevious)
      add(
        taskId,
        reach.pieces.map(({ span }) => reach.slots.before(span)),
      );
  }
  return new Map(
    [...needs].map(([taskId, lists]) => {
      const spans = mergeSpans([...lists].flat());
      for (const [from, to] of spans) snapshot.weigh((to - from) / DAY);
      return [taskId, subtract(slots.get(taskId)!.planTimesIn(spans), runs.get(taskId)?.times ?? [])];
    }),
  );
}

// An instance that was skipped by going offline or by a cancelled backfill will never run, and is treated as absent.
const PRESENT = `SELECT plan_time FROM task_instance u WHERE ${IN_SPAN}
  AND CASE WHEN run_group_id = ${SCHEDULE_GROUP} THEN reason IS DISTINCT FROM 'offline'
    ELSE ${coversSlot('u')} AND state <> 'skipped' END`;

const INSTANCES = `SELECT s.task_id AS "taskId", ${cornersOf(PRESENT)} AS present,
  ${cornersOf(`${PRESENT} AND run_group_id = ${SCHEDULE_GROUP}`)} AS scheduled FROM ${SPANS}`;

export async function findOutside(snapshot: Snapshot, plan: Plan, ignoreAll: boolean): Promise<Outside> {
  const outside: Outside = { awaited: new Map(), missing: new Map(), ignored: neededOutside(snapshot, plan) };
  await dropDone(snapshot, outside.ignored, plan.slots);
  if (ignoreAll) return outside;

  const rows = await snapshot.query<{ taskId: number; present: Corners; scheduled: Corners }>(
    INSTANCES,
    spanColumns(snapshot, outside.ignored),
  );
  for (const { taskId, present, scheduled } of rows) {
    const unmet = outside.ignored.get(taskId)!;
    const awaited = intersect(unmet, rangesThrough(present));
    outside.ignored.set(taskId, subtract(unmet, awaited));
    outside.awaited.set(taskId, awaited);
    outside.missing.set(taskId, subtract(awaited, rangesThrough(scheduled)));
  }
  return outside;
}

export function listSlots({ tasks }: Plan, slots: Times): BackfillPreview['unmetUpstreams'] {
  return [...slots]
    .filter(([, times]) => times.length > 0)
    .map(([taskId, times]) => {
      const { project, name, timezone } = tasks.get(taskId)!;
      const first = times
        .slice(0, TIMES_SHOWN)
        .flatMap((range) => timesOf({ ...range, count: Math.min(range.count, TIMES_SHOWN) }));
      return {
        project,
        task: name,
        count: countOf(times),
        first: first.slice(0, TIMES_SHOWN).map((time) => formatTime(time, timezone)),
      };
    });
}
