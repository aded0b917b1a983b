import { isDeepStrictEqual } from 'node:util';
import { groupsByKey } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { compactTimeline, segmentsFrom, type Timeline } from '@daywheel/core/schedule/timeline';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import { rematch } from '../../lifecycle/dependencies/rematch';
import { removeDependencies } from '../../lifecycle/dependencies/remove';
import { type InstanceTemplate, loadTemplates, slaOf } from '../../lifecycle/reads/instance-templates';
import { move, type Moved } from '../../lifecycle/transitions/move';
import { addPause } from '../../lifecycle/transitions/pause';
import { reconsider, settle } from '../../lifecycle/transitions/settle';
import { beginWaitsAgain } from '../../lifecycle/transitions/waits';
import type { Tx } from '../../lifecycle/tx';
import { passOnOvertime } from '../../scheduling/generation/generate';
import { type GenerationClock, nextGeneration } from '../../scheduling/generation/horizon';
import { createScheduled, scheduledSlots, templatesOf } from '../../scheduling/generation/scheduled-slots';
import { type Existing, frequencyOf, isUnstarted, loadExisting, type Pairing, pairUp } from './pairing';
import { INSTANCES_IN_WINDOWS, type Span, UNSTARTED, windowColumns } from './windows';

// A new timeline winds its task's `generated_until` back to where the two differ. Each batch then makes some of the
// instances agree with the timeline, and moves that mark forward again.

export interface NewTimeline {
  taskId: number;
  generatedUntil: number | null;
  timeline: Timeline;
  /** The instances from this time on must be made to agree with it. */
  changedFrom: number;
}

/** A task whose generation is behind is caught up too, though not over a time in which it had no instances to make. */
export function retimedFrom({ changedFrom, generatedUntil, timeline }: NewTimeline): number {
  if (generatedUntil === null || generatedUntil >= changedFrom) return changedFrom;
  const resumed = segmentsFrom(timeline, generatedUntil).find(({ version }) => version !== null);
  return Math.min(changedFrom, resumed?.from ?? Infinity);
}

/** The tasks' ids, and their new `timeline` and `generated_until`. */
export function timelineColumns(tasks: NewTimeline[], now: number): [number[], string[], number[]] {
  return [
    tasks.map(({ taskId }) => taskId),
    tasks.map((task) => JSON.stringify(compactTimeline(task.timeline, Math.min(now, retimedFrom(task))))),
    tasks.map(retimedFrom),
  ];
}

export async function storeTimelines(tx: Tx, tasks: NewTimeline[], now: number): Promise<void> {
  if (tasks.length === 0) return;
  await tx.query(
    `UPDATE task t SET timeline = n.timeline, generated_until = n.until, generate_due_at = NULL, generation_error = NULL
     FROM unnest($1::int[], $2::jsonb[], $3::bigint[]) AS n (id, timeline, until) WHERE t.id = n.id`,
    timelineColumns(tasks, now),
  );
}

export interface Stretch {
  taskId: number;
  until: number;
  /** The task's last, after which generation takes over. */
  isLast: boolean;
  /** It had no instances before this publish. */
  isNew: boolean;
  /** False when only the code changed. */
  slotsChanged: boolean;
  /** An upstream's slots change too, so every instance that has not started is matched again. */
  isRematched: boolean;
}

interface Retimed extends Pairing {
  taskId: number;
  paused: boolean;
  slotsChanged: boolean;
}

/** Deletes instances that never started, with their related rows. They have no attempts to delete. */
async function removeUnstarted(tx: Tx, removed: Existing[]): Promise<void> {
  if (removed.length === 0) return;
  await removeDependencies(tx, idsOf(removed));
  await tx.query(
    `WITH events AS (DELETE FROM instance_event WHERE instance_id = ANY($1::bigint[])),
       waits AS (DELETE FROM wait WHERE instance_id = ANY($1))
     DELETE FROM instance WHERE id = ANY($1)`,
    columns(removed, 'id'),
  );
}

/** Whether an instance that is not yet due waits for the same slots, and as long, on either version. */
function waitsAlike(one: InstanceTemplate, other: InstanceTemplate): boolean {
  return (
    one.waitTimeout === other.waitTimeout &&
    one.onPrevious === other.onPrevious &&
    (one.skipDelayedBy ?? other.skipDelayedBy) === null &&
    isDeepStrictEqual(one.upstreams, other.upstreams)
  );
}

/**
 * Gives instances their new slot and version, and brings back those that going offline had skipped.
 * Returns those to match again, which a change of code alone does not need, and those that have moved.
 */
async function updateUnstarted(
  tx: Tx,
  tasks: Retimed[],
  cause: Cause,
): Promise<{ ids: number[]; moved: Moved[] }> {
  if (tasks.every(({ updated }) => updated.length === 0)) return { ids: [], moved: [] };
  const [templateOf, before] = await Promise.all([
    templatesOf(
      tx,
      tasks.map(({ taskId, updated }) => ({ taskId, slots: updated.map(({ slot }) => slot) })),
    ),
    loadTemplates(
      tx,
      tasks.flatMap(({ updated }) => updated.map(({ instance }) => instance.versionId)),
    ),
  ]);
  const rows = tasks.flatMap(({ taskId, paused, updated, slotsChanged }) =>
    updated.map(({ instance, slot }) => {
      const { id, state } = instance;
      const template = templateOf(taskId, slot);
      const staysAhead =
        !slotsChanged && state !== 'skipped' && instance.planTime === slot.planTime && slot.planTime > tx.now;
      const { versionId, pool, priority } = template;
      const { planTime, sessionTime, date } = slot;
      return {
        id,
        state,
        paused,
        versionId,
        pool,
        priority,
        planTime,
        sessionTime,
        date,
        slaAt: slaOf(template, planTime),
        onlyCodeChanged: staysAhead && waitsAlike(before.get(instance.versionId)!, template),
      };
    }),
  );
  const revived = rows.filter(({ state }) => state === 'skipped');
  const moved = await move(
    tx,
    revived.map(({ id }) => ({ id, was: 'skipped', state: 'waiting' })),
    cause,
  );
  await addPause(tx, idsOf(revived.filter(({ paused }) => paused)), 'task');
  await tx.query(
    `UPDATE instance i SET version_id = u.version_id, pool = u.pool, priority = u.priority, plan_time = u.plan_time,
       not_before = u.plan_time, session_time = u.session_time, plan_date = u.plan_date, sla_at = u.sla_at,
       is_rerun = false
     FROM unnest($1::bigint[], $2::int[], $3::text[], $4::smallint[], $5::bigint[], $6::bigint[], $7::date[], $8::bigint[])
       AS u (id, version_id, pool, priority, plan_time, session_time, plan_date, sla_at)
     WHERE i.id = u.id`,
    columns(rows, 'id', 'versionId', 'pool', 'priority', 'planTime', 'sessionTime', 'date', 'slaAt'),
  );
  const ids = idsOf(rows.filter(({ onlyCodeChanged }) => !onlyCodeChanged));
  await beginWaitsAgain(tx, ids);
  return { ids, moved };
}

interface Stored extends GenerationClock {
  ids: number[];
  paused: boolean;
  timeline: Timeline;
  from: number;
}

// Tasks that were published together often have the same timeline, which is then read once.
const STORED_TIMELINES: Statement = {
  name: 'stored_timelines',
  text: `SELECT json_agg(t.id) AS ids, t.state = 'paused' AS paused, t.timeline, /* not null */ t.generated_until AS from,
    (SELECT timezone FROM version WHERE id = t.version_id), (SELECT generate_at FROM project WHERE id = t.project_id) AS "generateAt"
    FROM task t WHERE t.id = ANY($1::int[]) GROUP BY 2, 3, 4, 5, 6`,
};

const MARK_RETIMED: Statement = {
  name: 'mark_retimed',
  text: `UPDATE task t SET generated_until = n.until, generate_due_at = n.due_at
    FROM unnest($1::int[], $2::bigint[], $3::bigint[]) AS n (id, until, due_at) WHERE t.id = n.id`,
};

/** Makes the instances of one stretch of each task, and their dependencies, agree with the stored timelines. */
export async function retime(tx: Tx, stretches: Stretch[], cause: Cause): Promise<void> {
  const rows = await tx.run<Stored>(STORED_TIMELINES, columns(stretches, 'taskId'));
  const stored = new Map(rows.flatMap((alike) => alike.ids.map((id) => [id, alike])));
  const tasks = stretches.map((stretch) => Object.assign({}, stored.get(stretch.taskId)!, stretch));
  const spans = tasks
    .filter(({ isNew }) => !isNew)
    .map(({ taskId, from, until, isLast }) => ({
      taskId,
      from,
      until: isLast ? undefined : until,
    }));
  const existingOf = groupsByKey(
    spans.length > 0 ? await loadExisting(tx, spans) : [],
    ({ taskId }) => taskId,
  );

  const retimed = tasks.map((task) => {
    const { taskId, paused, slotsChanged, timeline, from, timezone, isLast } = task;
    const existing: Existing[] = existingOf.get(taskId) ?? [];
    // Generation must not come upon a slot that has its instance already.
    const lastKept = existing.findLast(({ changeable }) => !changeable)?.planTime ?? -Infinity;
    const until = Math.max(from, task.until, lastKept + 1);
    const slots = scheduledSlots(timeline, from, until);
    const dueAt = isLast ? nextGeneration(timeline, until, task) : null;
    const pairing = pairUp(existing, slots, { frequency: frequencyOf(timeline), timezone });
    const gone = new Set(pairing.removed);
    const unmatched = task.isRematched ? existing.filter((one) => isUnstarted(one) && !gone.has(one)) : [];
    return { taskId, paused, slotsChanged, isNew: task.isNew, until, dueAt, unmatched, ...pairing };
  });
  tx.leaveRunning(tx.run(MARK_RETIMED, columns(retimed, 'taskId', 'until', 'dueAt')));
  await removeUnstarted(
    tx,
    retimed.flatMap(({ removed }) => removed),
  );
  const { ids, moved } = await updateUnstarted(tx, retimed, cause);
  const rematched = [...new Set([...ids, ...idsOf(retimed.flatMap(({ unmatched }) => unmatched))])];
  await rematch(tx, rematched);
  await settle(tx, moved);
  const grown = retimed.filter(({ added }) => added.length > 0);
  if (grown.length > 0) {
    await createScheduled(
      tx,
      grown.map(({ taskId, paused, added }) => ({ taskId, paused, slots: added })),
    );
    await passOnOvertime(
      tx,
      grown.filter(({ isNew }) => !isNew).map(({ taskId }) => taskId),
    );
  }
  await reconsider(tx, rematched, cause);
}

export interface RematchedSpan extends Span {
  /** Its task has a new timeline too. The span then ends where `retime` is to begin, which matches the rest. */
  isRetimed: boolean;
}

/** Matches again the instances in these spans that have not started, since their upstreams' slots have changed. */
export async function rematchSpans(tx: Tx, planned: RematchedSpan[], cause: Cause): Promise<void> {
  const marks = await tx.query<{ id: number; until: number }>(
    'SELECT id, /* not null */ generated_until AS until FROM task WHERE id = ANY($1::int[])',
    [planned.filter(({ isRetimed }) => isRetimed).map(({ taskId }) => taskId)],
  );
  const markOf = new Map(marks.map(({ id, until }) => [id, until]));
  const spans = planned.map(({ taskId, from, until }) => {
    const mark = markOf.get(taskId);
    return { taskId, from, until: mark === undefined ? until : Math.min(mark, until ?? mark) };
  });
  const unstarted = await tx.query<{ id: number }>(
    `SELECT i.id FROM ${INSTANCES_IN_WINDOWS} WHERE ${UNSTARTED}`,
    windowColumns(spans),
  );
  await rematch(tx, idsOf(unstarted));
  await reconsider(tx, idsOf(unstarted), cause);
}
