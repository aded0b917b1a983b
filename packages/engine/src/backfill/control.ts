import type { Actor } from '@daywheel/core/actor';
import type { BackfillDetail, BackfillOperation } from '@daywheel/core/api/backfills';
import { idsOf } from '@daywheel/core/ids-of';
import { BACKFILL_REFUSALS, backfillRefusal } from '@daywheel/core/lifecycle/backfill-operations';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { rerunModeRefusal } from '@daywheel/core/lifecycle/operations';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { Refusal } from '@daywheel/core/refusal';
import type { Tx } from '../database/transaction';
import { stopIfRunning } from '../dispatch/stop';
import type { Engine } from '../engine';
import { pinLatest, rerun } from '../operations/rerun';
import { newerModeRefusal } from '../operations/rerun-set';
import { loadSubjects } from '../operations/subjects';
import { reconsider, transition } from '../transitions/settle';
import { admitAndStart } from './batches';
import { OF_BACKFILL, showBackfill } from './progress';

export interface BackfillCommand {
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

function instancesIn(
  tx: Tx,
  id: number,
  states: InstanceState[],
): Promise<{ id: number; was: InstanceState }[]> {
  return tx.query(
    `SELECT id, state AS was FROM instance WHERE ${OF_BACKFILL} $1 AND state = ANY($2::instance_state[])`,
    [id, states],
  );
}

async function setStatus(tx: Tx, id: number, status: 'running' | 'paused' | 'cancelled'): Promise<void> {
  await tx.query('UPDATE backfill SET status = $2 WHERE id = $1', [id, status]);
  tx.signals.add('changed');
}

const OPERATIONS: Record<
  BackfillOperation,
  (tx: Tx, command: BackfillCommand, cause: Cause) => Promise<void>
> = {
  async pause(tx, { id }, cause) {
    await setStatus(tx, id, 'paused');
    // Running ones too: their attempts finish, but an automatic rerun must wait.
    const withdrawn = await tx.query<{ id: number }>(
      `UPDATE instance SET admitted = false
       WHERE ${OF_BACKFILL} $1 AND admitted AND state BETWEEN 'waiting' AND 'paused' RETURNING id`,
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
    await tx.query(`UPDATE instance SET admitted = true WHERE ${OF_BACKFILL} $1 AND state = 'running'`, [id]);
    await admitAndStart(tx, [id]);
  },

  async cancel(tx, { id, kill }, cause) {
    await setStatus(tx, id, 'cancelled');
    await tx.query(
      `WITH dropped AS (DELETE FROM backfill_batch WHERE backfill_id = $1 RETURNING size)
       UPDATE backfill SET total = total - (SELECT coalesce(sum(size), 0) FROM dropped) WHERE id = $1`,
      [id],
    );
    const pending = await instancesIn(tx, id, ['waiting', 'queued', 'retrying', 'paused']);
    await transition(
      tx,
      pending.map((instance) => ({ ...instance, state: 'skipped', reason: 'dropped' })),
      cause,
    );
    if (kill)
      await stopIfRunning(
        tx,
        (await instancesIn(tx, id, ['running'])).map((instance) => instance.id),
        'kill',
      );
  },

  async 'rerun-failed'(tx, { id, latest = false }, cause) {
    const failed = [
      ...(await loadSubjects(tx, idsOf(await instancesIn(tx, id, ['failed'])))).values(),
    ].filter((instance) => !rerunModeRefusal(instance) && !(latest && newerModeRefusal(instance)));
    if (failed.length === 0) throw new Refusal('conflict', 'Its failed instances have the rerun mode never.');
    if (latest) {
      const unstarted = await tx.query<{ id: number }>(
        `SELECT id FROM instance WHERE ${OF_BACKFILL} $1 AND state IN ('waiting', 'paused') AND attempts = 0`,
        [id],
      );
      await pinLatest(tx, idsOf(unstarted));
    }
    await rerun(tx, failed, latest, cause);
  },
};

export async function controlBackfill(engine: Engine, command: BackfillCommand): Promise<BackfillDetail> {
  const { projectId, id, operation, actor, comment } = command;
  await engine.transact(async (tx) => {
    const refusal = backfillRefusal(operation, await showBackfill(tx, projectId, id));
    if (refusal) throw new Refusal('conflict', BACKFILL_REFUSALS[refusal]);
    const projects = await tx.query<{ id: number; name: string }>(
      'SELECT p.id, p.name FROM backfill b JOIN project p ON p.id = ANY(b.project_ids) WHERE b.id = $1',
      [id],
    );
    const barred = projects.find((project) => !actor.has('operator', project.id));
    if (barred)
      throw new Refusal(
        'forbidden',
        `This backfill reaches into ${barred.name}, where you are not an operator.`,
      );
    await OPERATIONS[operation](tx, command, {
      cause: operation === 'rerun-failed' ? 'rerun' : 'backfill',
      actor: actor.name,
      comment,
    });
  });
  return showBackfill(engine, projectId, id);
}
