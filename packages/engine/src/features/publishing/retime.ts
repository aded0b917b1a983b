import { isDeepStrictEqual } from 'node:util';
import { groupsByKey } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { MAX_INSTANCES_PER_PUBLISH } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Schedule } from '@daywheel/core/schedule/schedule';
import { compactTimeline, type Timeline } from '@daywheel/core/schedule/timeline';
import { columns } from '../../database/connection';
import { dependentsOf, rematch } from '../../lifecycle/dependencies/rematch';
import { removeDependencies } from '../../lifecycle/dependencies/remove';
import { type InstanceTemplate, loadTemplates, slaOf } from '../../lifecycle/reads/instance-templates';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { move } from '../../lifecycle/transitions/move';
import { reconsider, settle } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { passOnOvertime } from '../../scheduling/generation/generate';
import { type GenerationClock, horizonAt, nextGeneration } from '../../scheduling/generation/horizon';
import { createScheduled, scheduledSlots, templatesOf } from '../../scheduling/generation/scheduled-slots';
import { type Existing, type Pairing, pairUp } from './pairing';

/** A task's new timeline. */
export interface Retiming extends GenerationClock {
  taskId: number;
  paused: boolean;
  generatedUntil: number | null;
  timeline: Timeline;
  changedFrom: number;
  /** False when only the code changed, so that no downstream needs matching again. */
  slotsChanged: boolean;
}

export interface Retimed extends Pairing {
  taskId: number;
  paused: boolean;
  slotsChanged: boolean;
}

async function loadExisting(
  tx: Tx,
  windows: { taskId: number; from: number }[],
): Promise<Map<number, Existing[]>> {
  const rows = await tx.query<Existing>(
    `SELECT i.id, i.task_id AS "taskId", i.plan_time AS "planTime", i.session_time AS "sessionTime", i.plan_date AS date,
       /* not null */ v.number AS version, v.id AS "versionId", /* not null */ v.frequency, i.state, i.reason,
       i.attempts = 0 AND (i.state IN ('waiting', 'paused') OR i.reason IS NOT DISTINCT FROM 'offline') AS changeable
     FROM unnest($1::int[], $2::bigint[]) AS w (task_id, since)
     JOIN task_instance i ON i.task_id = w.task_id AND i.plan_time >= w.since AND i.run_group_id = ${SCHEDULE_GROUP}
     JOIN version v ON v.id = i.version_id ORDER BY i.plan_time`,
    columns(windows, 'taskId', 'from'),
  );
  return groupsByKey(rows, ({ taskId }) => taskId);
}

/** Deletes instances that never started, with their related rows. They have no attempts to delete. */
async function removeUnstarted(tx: Tx, removed: Existing[]): Promise<void> {
  await removeDependencies(tx, idsOf(removed));
  await tx.query(
    `WITH events AS (DELETE FROM instance_event WHERE instance_id = ANY($1::bigint[]))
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
 * Returns those that were matched again, which a change of code alone does not need.
 */
async function updateUnstarted(tx: Tx, tasks: Retimed[], cause: Cause): Promise<number[]> {
  const templateOf = await templatesOf(
    tx,
    tasks.map(({ taskId, updated }) => ({ taskId, slots: updated.map(({ slot }) => slot) })),
  );
  const before = await loadTemplates(
    tx,
    tasks.flatMap(({ updated }) => updated.map(({ instance }) => instance.versionId)),
  );
  const rows = tasks.flatMap(({ taskId, updated, slotsChanged }) =>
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
  await rematch(tx, ids);
  await settle(tx, moved);
  return ids;
}

/** Stores new timelines, and makes the generated instances and their dependencies agree with them. */
export async function retime(tx: Tx, tasks: Retiming[], cause: Cause): Promise<Retimed[]> {
  const windows = tasks.map((task) => {
    // A task whose generation is behind is caught up here.
    const generated = task.generatedUntil ?? task.changedFrom;
    const until = Math.max(horizonAt(tx.now, task), task.generatedUntil ?? 0);
    return {
      ...task,
      from: Math.min(task.changedFrom, generated),
      until,
      dueAt: nextGeneration(task.timeline, until, task),
    };
  });
  const existing = await loadExisting(tx, windows);
  let total = 0;
  const retimed = await tx.map(
    windows,
    ({ taskId, paused, slotsChanged, timeline, from, until, timezone }): Retimed => {
      const timing = timeline.at(-1)?.timing;
      const frequency = timing ? Schedule.of(timing).frequency : undefined;
      const pairing = pairUp(existing.get(taskId) ?? [], scheduledSlots(timeline, from, until), {
        frequency,
        timezone,
      });
      total += pairing.added.length + pairing.updated.length;
      if (total <= MAX_INSTANCES_PER_PUBLISH) return { ...pairing, taskId, paused, slotsChanged };
      throw new Refusal('too_large', msg('publish_too_large', { most: MAX_INSTANCES_PER_PUBLISH }));
    },
  );

  const stored = windows.map((task) => ({
    ...task,
    timeline: JSON.stringify(compactTimeline(task.timeline, Math.min(tx.now, task.from))),
  }));
  await tx.query(
    `UPDATE task t SET timeline = n.timeline, generated_until = n.until, generate_due_at = n.due_at, generation_error = NULL
     FROM unnest($1::int[], $2::jsonb[], $3::bigint[], $4::bigint[]) AS n (id, timeline, until, due_at) WHERE t.id = n.id`,
    columns(stored, 'taskId', 'timeline', 'until', 'dueAt'),
  );
  await removeUnstarted(
    tx,
    retimed.flatMap(({ removed }) => removed),
  );
  const dependents = await dependentsOf(
    tx,
    tasks.filter(({ slotsChanged }) => slotsChanged),
  );
  const rematched = new Set(await updateUnstarted(tx, retimed, cause));
  await rematch(
    tx,
    dependents.filter((id) => !rematched.has(id)),
  );
  await createScheduled(
    tx,
    retimed.map(({ taskId, paused, added }) => ({ taskId, paused, slots: added })),
  );
  await passOnOvertime(
    tx,
    retimed.filter(({ added }) => added.length > 0).map(({ taskId }) => taskId),
  );
  await reconsider(tx, [...rematched, ...dependents], cause);
  return retimed;
}
