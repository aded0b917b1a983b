import { idsOf } from '@daywheel/core/ids-of';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import type { Timeline } from '@daywheel/core/schedule/timeline';
import { MINUTE } from '@daywheel/core/time/duration';
import { nextMidnight } from '@daywheel/core/time/zone';
import { columns } from '../../database/connection';
import { isConnectionFault } from '../../database/connection-fault';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { messageOfError } from '@daywheel/core/error-cause';
import type { Statement } from '../../database/transaction';
import { recheckAwaiting, type SlotKey } from '../../lifecycle/dependencies/release';
import { isFrozen } from '../../lifecycle/transitions/frozen';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { transactInBackground } from '../../runtime/background';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { type GenerationClock, horizonAt, nextGeneration } from './horizon';
import { createScheduled, scheduledSlots } from './scheduled-slots';

// Small enough that dispatch, which waits for the same lock, is held up for a moment only.
const TASKS_PER_BATCH = 250;
const INSTANCES_PER_BATCH = 2500;
const RETRY_AFTER = 5 * MINUTE;

interface DueTask extends GenerationClock {
  taskId: number;
  paused: boolean;
  timeline: Timeline;
  generatedUntil: number;
  /** Its latest instance was skipped, so there may be a slot with no stand-in yet. */
  endsSkipped: boolean;
}

const DUE_IDS = `SELECT id FROM task WHERE generate_due_at <= $1 AND NOT ${isFrozen('task.id')}
  ORDER BY generate_due_at, id LIMIT ${TASKS_PER_BATCH}`;

const STILL_DUE: Statement = {
  name: 'tasks_to_generate',
  text: `SELECT t.id AS "taskId", t.state = 'paused' AS paused, t.timeline, /* not null */ t.generated_until AS "generatedUntil",
      v.timezone, (SELECT generate_at FROM project WHERE id = t.project_id) AS "generateAt",
      (SELECT state = 'skipped' FROM task_instance WHERE task_id = t.id AND run_group_id = ${SCHEDULE_GROUP}
       ORDER BY plan_time DESC LIMIT 1) IS TRUE AS "endsSkipped"
    FROM unnest($2::int[]) AS due (id) JOIN task t USING (id) JOIN version v ON v.id = t.version_id
    WHERE (t.generate_due_at <= $1) IS TRUE AND NOT ${isFrozen('t.id')}`,
};

const MARK_GENERATED: Statement = {
  name: 'mark_generated',
  text: `UPDATE task t SET generated_until = g.until, generate_due_at = g.due_at, generation_error = NULL
    FROM unnest($1::int[], $2::bigint[], $3::bigint[]) AS g (id, until, due_at) WHERE t.id = g.id`,
};

/**
 * An instance that waits for a slot skipped for overtime waits for the next instance instead. This links them once
 * that instance exists.
 */
export async function passOnOvertime(tx: Tx, taskIds: number[]): Promise<void> {
  if (taskIds.length === 0) return;
  const skipped = await tx.query<SlotKey>(
    `SELECT s.task_id AS "taskId", s.plan_time AS "planTime", ${SCHEDULE_GROUP} AS "runGroupId"
     FROM unnest($1::int[]) AS t (id), LATERAL (
       SELECT task_id, plan_time, reason FROM task_instance
       WHERE task_id = t.id AND run_group_id = ${SCHEDULE_GROUP} AND plan_time > coalesce((
         SELECT plan_time FROM task_instance WHERE task_id = t.id AND run_group_id = ${SCHEDULE_GROUP} AND attempts > 0
         ORDER BY plan_time DESC LIMIT 1), 0)
     ) s WHERE s.reason = 'overtime'`,
    [taskIds],
  );
  await reconsider(tx, await recheckAwaiting(tx, skipped), { cause: 'schedule' });
}

/** One more day for each task. Its instances and the mark that they exist commit together, so repeating is safe. */
async function generateNextDay(tx: Tx, taskIds: number[]): Promise<void> {
  const days = [];
  let instances = 0;
  for (const task of await tx.run<DueTask>(STILL_DUE, [tx.now, taskIds])) {
    const { timeline, generatedUntil: from } = task;
    const until = Math.max(from, Math.min(horizonAt(tx.now, task), nextMidnight(from, task.timezone)));
    const slots = scheduledSlots(timeline, from, until);
    days.push({ ...task, slots, until, dueAt: nextGeneration(timeline, until, task) });
    instances += slots.length;
    if (instances >= INSTANCES_PER_BATCH) break;
  }
  await Promise.all([
    createScheduled(tx, days),
    tx.run(MARK_GENERATED, columns(days, 'taskId', 'until', 'dueAt')),
  ]);
  await passOnOvertime(
    tx,
    days.filter((day) => day.endsSkipped).map(({ taskId }) => taskId),
  );
}

/** A batch that fails is halved until the task at fault stands alone, so that it holds up no other. */
async function generateOrIsolate(engine: Engine, taskIds: number[]): Promise<void> {
  try {
    await transactInBackground(engine, (tx) => generateNextDay(tx, taskIds));
  } catch (error) {
    if (isConnectionFault(error)) throw error;
    if (taskIds.length > 1) {
      const half = Math.ceil(taskIds.length / 2);
      await generateOrIsolate(engine, taskIds.slice(0, half));
      return generateOrIsolate(engine, taskIds.slice(half));
    }
    engine.log.error({ err: error, taskId: taskIds[0] }, 'a task cannot be generated');
    await engine.transact(async (tx) => {
      const message = serializeMessage(messageOfError(error));
      for (const reaction of tx.reactions) await reaction.onGenerationFailed?.(tx, taskIds[0]!, message);
      await tx.query('UPDATE task SET generation_error = $2, generate_due_at = $3 WHERE id = $1', [
        taskIds[0],
        message,
        tx.now + RETRY_AFTER,
      ]);
      tx.signals.add('changed');
    });
  }
}

/** Generates a batch of what is due, oldest day first. Returns how long it is until more may be. */
export async function generateDue(engine: Engine): Promise<number> {
  const [next] = await engine.query<{
    at: number | null;
  }>(`SELECT generate_due_at AS at FROM task WHERE generate_due_at IS NOT NULL AND NOT ${isFrozen('task.id')}
     ORDER BY generate_due_at LIMIT 1`);
  const wait = (next?.at ?? Infinity) - engine.clock.now();
  if (wait > 0) return wait;
  const due = await engine.query<{ id: number }>(DUE_IDS, [engine.clock.now()]);
  await generateOrIsolate(engine, idsOf(due));
  return 0;
}

export const generation: Duty = { name: 'generation', every: 5000, wakeOn: 'duties', run: generateDue };
