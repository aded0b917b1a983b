import { idsOf } from '@daywheel/core/ids-of';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { MINUTE } from '@daywheel/core/time/duration';
import { chunk } from 'es-toolkit/array/chunk';
import { once } from 'es-toolkit/function/once';
import { isConnectionFault } from '../../database/connection-fault';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { messageOfError } from '@daywheel/core/error-cause';
import { recheckAwaiting, type SlotKey } from '../../lifecycle/dependencies/release';
import { isFrozen } from '../../lifecycle/transitions/frozen';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { transactInBackground } from '../../runtime/background';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { type NextDay, planNextDay, storeNextDay } from './next-day';

const TASKS_PER_BATCH = 250;
const BATCHES_PER_ROUND = 48;
const RETRY_AFTER = 5 * MINUTE;

// Tasks with the same timeline share a batch. Its instances then lie on few pages of the indexes by time.
const DUE_IDS = `SELECT id FROM (
    SELECT id, generate_due_at, timeline FROM task WHERE generate_due_at <= $1 AND NOT ${isFrozen('task.id')}
    ORDER BY generate_due_at, id LIMIT ${TASKS_PER_BATCH * BATCHES_PER_ROUND}
  ) due ORDER BY generate_due_at, min(id) OVER (PARTITION BY jsonb_hash_extended(timeline, 0)), id`;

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

function recordFailure(engine: Engine, taskId: number, error: unknown): Promise<void> {
  engine.log.error({ err: error, taskId }, 'a task cannot be generated');
  return engine.transact(async (tx) => {
    const message = serializeMessage(messageOfError(error));
    for (const reaction of tx.reactions) await reaction.onGenerationFailed?.(tx, taskId, message);
    await tx.query('UPDATE task SET generation_error = $2, generate_due_at = $3 WHERE id = $1', [
      taskId,
      message,
      tx.now + RETRY_AFTER,
    ]);
    tx.signals.add('changed');
  });
}

/** A batch that fails is halved until the task at fault stands alone, so that it holds up no other. */
async function isolate(engine: Engine, taskIds: number[], error: unknown): Promise<undefined> {
  if (isConnectionFault(error)) throw error;
  if (taskIds.length === 1) await recordFailure(engine, taskIds[0]!, error);
  else for (const half of chunk(taskIds, Math.ceil(taskIds.length / 2))) await generate(engine, half);
}

async function store(engine: Engine, plan: NextDay | undefined, onInserting?: () => void): Promise<void> {
  if (!plan?.days.length) return;
  const taskIds = plan.days.map(({ taskId }) => taskId);
  await transactInBackground(engine, async (tx) => {
    // Whatever acts on the batch flushes it with its own commit.
    tx.skipFlush();
    await passOnOvertime(tx, idsOf(await storeNextDay(tx, plan, onInserting)));
  }).catch((error: unknown) => isolate(engine, taskIds, error));
}

/** One more day for these tasks, or for as many as a round takes. A batch is planned while the one before is stored. */
async function generate(engine: Engine, taskIds: number[]): Promise<void> {
  const waiting = [...taskIds];
  let plan: NextDay | undefined;
  for (let batches = 0; batches < BATCHES_PER_ROUND && waiting.length > 0; batches++) {
    const batch = waiting.splice(0, TASKS_PER_BATCH);
    const planBatch = once(() => planNextDay(engine, engine.clock.now(), batch));
    // Planning any sooner would keep the writer waiting for its next statement. A failure is dealt with below.
    await store(engine, plan, () => void planBatch().catch(() => {}));
    plan = await planBatch().catch((error: unknown) => isolate(engine, batch, error));
    waiting.unshift(...(plan?.left ?? []));
  }
  await store(engine, plan);
}

/** Generates a round of what is due, oldest day first. Returns how long it is until more may be. */
export async function generateDue(engine: Engine): Promise<number> {
  const [next] = await engine.query<{
    at: number | null;
  }>(`SELECT generate_due_at AS at FROM task WHERE generate_due_at IS NOT NULL AND NOT ${isFrozen('task.id')}
     ORDER BY generate_due_at LIMIT 1`);
  const wait = (next?.at ?? Infinity) - engine.clock.now();
  if (wait > 0) return wait;
  const due = await engine.query<{ id: number }>(DUE_IDS, [engine.clock.now()]);
  await generate(engine, idsOf(due));
  return 0;
}

export const generation: Duty = { name: 'generation', every: 5000, wakeOn: 'duties', run: generateDue };
