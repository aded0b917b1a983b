import type { Actor } from '@daywheel/core/actor';
import type { BackfillOperation, BackfillOutcome } from '@daywheel/core/api/backfills';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import { idsOf } from '@daywheel/core/ids-of';
import { BACKFILL_REFUSALS, backfillRefusal } from '@daywheel/core/api/backfill-operations';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { rerunModeRefusal } from '@daywheel/core/lifecycle/operations';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import { loadSubjects, newerModeRefusal, type Subject } from '../../lifecycle/reads/subjects';
import { OF_RUN_GROUP } from '../../lifecycle/run-groups';
import { reconsider, transition } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { Confirmation } from '../../runtime/confirmation';
import type { Engine } from '../../runtime/engine';
import { callOff, stopIfRunning } from '../../scheduling/dispatch/stop';
import { pinLatest, rerun } from '../../scheduling/rerun';
import { admitAndStart } from './batches';
import { showBackfill } from './progress';

export interface BackfillCommand extends Confirmable {
  projectId: number;
  id: number;
  operation: BackfillOperation;
  /** With `cancel`, kills what is running too. */
  kill?: boolean;
  /** With `rerun-failed`, puts those and all that are still to start on the latest versions. */
  latest?: boolean;
  actor: Actor;
  comment?: string;
}

const UNSTARTED: InstanceState[] = ['waiting', 'queued', 'retrying', 'paused'];

function instancesIn(
  db: Queryable,
  id: number,
  states: InstanceState[],
): Promise<{ id: number; was: InstanceState }[]> {
  return db.query(
    `SELECT id, state AS was FROM instance WHERE ${OF_RUN_GROUP} $1 AND state = ANY($2::instance_state[])`,
    [id, states],
  );
}

async function setStatus(tx: Tx, id: number, status: 'running' | 'paused' | 'cancelled'): Promise<void> {
  await tx.query('UPDATE backfill SET status = $2 WHERE id = $1', [id, status]);
  tx.signals.add('changed');
}

const OPERATIONS: Record<
  BackfillOperation,
  (tx: Tx, command: BackfillCommand, cause: Cause, failed: Subject[]) => Promise<void>
> = {
  async pause(tx, { id }, cause) {
    await setStatus(tx, id, 'paused');
    // Running instances are included. Their attempts finish, but an automatic rerun must wait.
    const withdrawn = await tx.query<{ id: number }>(
      `UPDATE instance SET admitted = false
       WHERE ${OF_RUN_GROUP} $1 AND admitted AND state BETWEEN 'waiting' AND 'paused' RETURNING id`,
      [id],
    );
    await reconsider(
      tx,
      withdrawn.map((instance) => instance.id),
      cause,
    );
  },

  async resume(tx, { id }) {
    await setStatus(tx, id, 'running');
    await tx.query(`UPDATE instance SET admitted = true WHERE ${OF_RUN_GROUP} $1 AND state = 'running'`, [
      id,
    ]);
    await admitAndStart(tx, [id]);
  },

  async cancel(tx, { id, kill }, cause) {
    await setStatus(tx, id, 'cancelled');
    await tx.query(
      `WITH dropped AS (DELETE FROM backfill_batch WHERE backfill_id = $1 RETURNING size)
       UPDATE backfill SET total = total - (SELECT coalesce(sum(size), 0) FROM dropped) WHERE id = $1`,
      [id],
    );
    const pending = await instancesIn(tx, id, UNSTARTED);
    await transition(
      tx,
      pending.map((instance) => ({ ...instance, state: 'skipped', reason: 'dropped' })),
      cause,
    );
    const running = idsOf(await instancesIn(tx, id, ['running']));
    await callOff(tx, running, cause);
    if (kill) await stopIfRunning(tx, running, 'kill');
  },

  async 'rerun-failed'(tx, { id, latest = false }, cause, failed) {
    if (latest) {
      const unstarted = await tx.query<{ id: number }>(
        `SELECT id FROM instance WHERE ${OF_RUN_GROUP} $1 AND state IN ('waiting', 'paused') AND attempts = 0`,
        [id],
      );
      await pinLatest(tx, idsOf(unstarted));
    }
    await rerun(tx, failed, latest, cause);
  },
};

async function rerunnableFailures(db: Queryable, { id, latest }: BackfillCommand): Promise<Subject[]> {
  const failed = [...(await loadSubjects(db, idsOf(await instancesIn(db, id, ['failed'])))).values()].filter(
    (instance) => !rerunModeRefusal(instance) && !(latest && newerModeRefusal(instance)),
  );
  if (failed.length === 0) throw new Refusal('conflict', BACKFILL_REFUSALS.rerun_never);
  return failed;
}

async function requireRoles(db: Queryable, { id, actor }: BackfillCommand): Promise<void> {
  const projects = await db.query<{ id: number; name: string }>(
    'SELECT p.id, p.name FROM backfill b JOIN project p ON p.id = ANY(b.project_ids) WHERE b.id = $1',
    [id],
  );
  const barred = projects.find((project) => !actor.has('operator', project.id));
  if (barred) throw new Refusal('forbidden', msg('backfill_needs_operator', { project: barred.name }));
}

const rerunEffect = ({ id, attempts }: Subject): string => `rerun ${id} after ${attempts} attempts`;

/**
 * Pause, resume and cancel apply to the whole backfill, whatever its progress. A rerun applies only to the
 * previewed failures.
 */
async function decide(
  db: Queryable,
  now: number,
  command: BackfillCommand,
): Promise<{ failed: Subject[]; preview: BackfillOutcome }> {
  const { projectId, id, operation } = command;
  const backfill = await showBackfill(db, projectId, id);
  const refusal = backfillRefusal(operation, backfill);
  if (refusal) throw new Refusal('conflict', BACKFILL_REFUSALS[refusal]);
  await requireRoles(db, command);

  const confirmation = new Confirmation(command, now);
  const reruns = operation === 'rerun-failed';
  const failed = reruns ? confirmation.narrow(await rerunnableFailures(db, command), rerunEffect) : [];
  const previewed = confirmation.check(() => [`${operation} backfill ${id}`, ...failed.map(rerunEffect)]);
  const unstarted = UNSTARTED.reduce((sum, state) => sum + (backfill.counts[state] ?? 0), 0);
  return { failed, preview: { ...backfill, touched: reruns ? failed.length : unstarted, ...previewed } };
}

export async function controlBackfill(engine: Engine, command: BackfillCommand): Promise<BackfillOutcome> {
  const { projectId, id, operation, actor, comment } = command;
  if (command.dryRun) return (await decide(engine, engine.clock.now(), command)).preview;
  const cause: Cause = {
    cause: operation === 'rerun-failed' ? 'rerun' : 'backfill',
    actor: actor.name,
    comment,
  };
  const { touched } = await engine.transact(async (tx) => {
    const { failed, preview } = await decide(tx, tx.now, command);
    await OPERATIONS[operation](tx, command, cause, failed);
    return preview;
  });
  return { ...(await showBackfill(engine, projectId, id)), touched };
}
