// One more day for a batch of tasks: planned without the lock, and stored if what the plan read still holds.
import type { Timeline } from '@daywheel/core/schedule/timeline';
import { nextMidnight } from '@daywheel/core/time/zone';
import { columns, type Queryable } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import { noneMetAfter } from '../../lifecycle/dependencies/insert';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { isFrozen } from '../../lifecycle/transitions/frozen';
import type { Tx } from '../../lifecycle/tx';
import { createInstances, type NewInstance } from './create-instances';
import { type GenerationClock, horizonAt, nextGeneration } from './horizon';
import { matchScheduled, SCHEDULED, scheduledSlots, type TaskSlots, templatesOf } from './scheduled-slots';

// Small enough that dispatch, which waits for the same lock, is held up for a moment only.
const INSTANCES_PER_BATCH = 2500;

interface Day extends TaskSlots {
  /** Differs after any change to the task's row, or to its project's time for generating. */
  revision: string;
  until: number;
  dueAt: number | null;
}

export interface NextDay {
  /** Of the tasks that are due and fit into one batch. */
  days: Day[];
  /** The tasks that did not fit. */
  left: number[];
  instances: NewInstance[];
  /** Every task that they wait for, which may be their own. */
  upstreamIds: number[];
  /** A digest of the upstreams' timelines. */
  timelines: string | null;
}

interface DueTasks extends GenerationClock {
  tasks: [taskId: number, revision: string][];
  paused: boolean;
  timeline: Timeline;
  generatedUntil: number;
}

const TASKS = 'task t JOIN project p ON p.id = t.project_id';
const REVISION = "t.xmin::text || ' ' || p.generate_at";

// Tasks that were published together often have the same day, which is then worked out once.
const DUE = `SELECT json_agg(json_build_array(t.id, ${REVISION})) AS tasks, t.state = 'paused' AS paused, t.timeline,
    /* not null */ t.generated_until AS "generatedUntil", (SELECT timezone FROM version WHERE id = t.version_id) AS timezone,
    p.generate_at AS "generateAt"
  FROM unnest($2::int[]) WITH ORDINALITY AS due (id, n) JOIN (${TASKS}) ON t.id = due.id
  WHERE (t.generate_due_at <= $1) IS TRUE AND NOT ${isFrozen('t.id')} GROUP BY 2, 3, 4, 5, 6 ORDER BY min(due.n)`;

const UPSTREAMS = `SELECT id, project_id, pruned_before, jsonb_hash_extended(timeline, id) AS hash
  FROM task WHERE id = ANY($1::int[])`;
const DIGEST = 'bit_xor(hash)::text';
const TIMELINES = `SELECT ${DIGEST} AS timelines FROM (${UPSTREAMS}) upstream`;

async function daysOf(
  db: Queryable,
  now: number,
  taskIds: number[],
): Promise<Pick<NextDay, 'days' | 'left'>> {
  const days: Day[] = [];
  const left: number[] = [];
  let room = INSTANCES_PER_BATCH;
  for (const alike of await db.query<DueTasks>(DUE, [now, taskIds])) {
    const { timeline, generatedUntil: from, paused } = alike;
    const until = Math.max(from, Math.min(horizonAt(now, alike), nextMidnight(from, alike.timezone)));
    const dueAt = nextGeneration(timeline, until, alike);
    const slots = room > 0 ? scheduledSlots(timeline, from, until) : [];
    for (const [taskId, revision] of alike.tasks) {
      if (room > 0) days.push({ taskId, revision, paused, slots, until, dueAt });
      else left.push(taskId);
      room -= slots.length;
    }
  }
  // In this order the indexes that begin with a task are written a page at a time.
  return { days: days.sort((a, b) => a.taskId - b.taskId), left };
}

export async function planNextDay(db: Queryable, now: number, taskIds: number[]): Promise<NextDay> {
  const { days, left } = await daysOf(db, now, taskIds);
  const templateOf = await templatesOf(db, days);
  const templates = new Set(
    days.flatMap(({ taskId, slots }) => slots.map((slot) => templateOf(taskId, slot))),
  );
  const upstreamIds = [
    ...new Set(
      [...templates].flatMap(({ taskId: own, upstreams, onPrevious }) => [
        ...upstreams.map(({ taskId }) => taskId),
        ...(onPrevious ? [own] : []),
      ]),
    ),
  ];
  // The digest is taken before the timelines are read, so that a change between the two is noticed as well.
  const [digest] = await db.query<Pick<NextDay, 'timelines'>>(TIMELINES, [upstreamIds]);
  const instances = await matchScheduled(db, days, templateOf);
  return { days, left, instances, upstreamIds, timelines: digest!.timelines };
}

const STILL_HOLDS: Statement = {
  name: 'next_day_holds',
  text: `WITH upstream AS MATERIALIZED (${UPSTREAMS})
    SELECT (SELECT ${DIGEST} FROM upstream) IS NOT DISTINCT FROM $2::text AND count(*) = cardinality($3::int[]) AS holds,
      ${noneMetAfter('upstream', '$5::bigint')} AS "unmetAfter"
    FROM unnest($3::int[], $4::text[]) AS day (id, revision) JOIN (${TASKS}) ON t.id = day.id
    WHERE ${REVISION} = day.revision AND NOT ${isFrozen('t.id')}`,
};

const MARK_GENERATED: Statement = {
  name: 'mark_generated',
  text: `WITH marked AS (
      UPDATE task t SET generated_until = g.until, generate_due_at = g.due_at, generation_error = NULL
      FROM unnest($1::int[], $2::bigint[], $3::bigint[]) AS g (id, until, due_at) WHERE t.id = g.id RETURNING t.id
    )
    SELECT id FROM marked WHERE (
      SELECT state = 'skipped' FROM task_instance WHERE task_id = marked.id AND run_group_id = ${SCHEDULE_GROUP}
      ORDER BY plan_time DESC LIMIT 1)`,
};

/**
 * The instances and the mark that they exist commit together, so repeating is safe. Returns the tasks whose latest
 * instance had been skipped, and which may therefore have a slot with no stand-in yet. Calls `onInserting` once the
 * database has its long statements, and needs nothing of this process for a while.
 */
export async function storeNextDay(
  tx: Tx,
  plan: NextDay,
  onInserting?: () => void,
): Promise<{ id: number }[]> {
  const [check] = await tx.run<{ holds: boolean; unmetAfter: number }>(STILL_HOLDS, [
    plan.upstreamIds,
    plan.timelines,
    ...columns(plan.days, 'taskId', 'revision'),
    tx.now,
  ]);
  const plannedIds = plan.days.map(({ taskId }) => taskId);
  const { days, instances } = check!.holds ? plan : await planNextDay(tx, tx.now, plannedIds);
  const unmetAfter = check!.holds ? check!.unmetAfter : undefined;
  const creating = createInstances(tx, instances, { ...SCHEDULED, unmetAfter });
  // The request for ids goes out alone, and the mark right behind it. So that runs while the rows are being made,
  // and before any is inserted.
  await new Promise((resolve) => process.nextTick(resolve));
  const [, endedSkipped] = await Promise.all([
    creating,
    tx.run<{ id: number }>(MARK_GENERATED, columns(days, 'taskId', 'until', 'dueAt')).finally(onInserting),
  ]);
  return endedSkipped;
}
