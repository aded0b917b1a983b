import type { Actor } from '@daywheel/core/actor';
import type { BackfillOperation, BackfillOutcome } from '@daywheel/core/api/backfills';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import { idsOf } from '@daywheel/core/ids-of';
import { BACKFILL_REFUSALS, backfillRefusal } from '@daywheel/core/api/backfill-operations';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { chunk, partition } from 'es-toolkit';
import type { Queryable } from '../../database/connection';
import { waivedAmong } from '../../lifecycle/dependencies/waivers';
import type { Subject } from '../../lifecycle/reads/subjects';
import { OF_RUN_GROUP } from '../../lifecycle/run-groups';
import type { Tx } from '../../lifecycle/tx';
import { type ChangeKind, StalePlan } from '../../runtime/changes/kind';
import { requestChange } from '../../runtime/changes/request';
import { IN_PLACE_ITEMS, type Snapshot } from '../../runtime/changes/snapshot';
import { Confirmation } from '../../runtime/confirmation';
import type { Engine } from '../../runtime/engine';
import { act, type Action, countFitting, type Order, PER_TURN, rerunnableAmong, UNSTARTED } from './actions';
import { admitAndStart } from './batches';
import { type BackfillStatus, showBackfill } from './progress';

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

type Failure = Pick<Subject, 'id' | 'taskId' | 'attempts'>;

/** Counting so many instances takes as long as changing one. */
const COUNTED_PER_ITEM = 10;
/** Rerunning an instance takes about as long as two other changes. */
const RERUNS_PER_TURN = PER_TURN / 2;
const LOADED_AT_ONCE = 5000;

const UNENDED = `FROM instance WHERE ${OF_RUN_GROUP} $1 AND state BETWEEN 'waiting' AND 'paused'`;

async function rerunnableFailures(
  db: Queryable,
  { id, latest = false }: BackfillCommand,
): Promise<Failure[]> {
  const failed = await db.query<{ id: number }>(
    `SELECT id FROM instance WHERE ${OF_RUN_GROUP} $1 AND state = 'failed' ORDER BY id`,
    [id],
  );
  const failures: Failure[] = [];
  for (const ids of chunk(idsOf(failed), LOADED_AT_ONCE)) {
    for (const one of await rerunnableAmong(db, ids, latest))
      failures.push({ id: one.id, taskId: one.taskId, attempts: one.attempts });
  }
  if (failures.length === 0) throw new Refusal('conflict', BACKFILL_REFUSALS.rerun_never);
  return failures;
}

async function requireRoles(db: Queryable, { id, actor }: BackfillCommand): Promise<void> {
  const projects = await db.query<{ id: number; name: string }>(
    'SELECT p.id, p.name FROM backfill b JOIN project p ON p.id = ANY(b.project_ids) WHERE b.id = $1',
    [id],
  );
  const barred = projects.find((project) => !actor.has('operator', project.id));
  if (barred) throw new Refusal('forbidden', msg('backfill_needs_operator', { project: barred.name }));
}

const rerunEffect = ({ id, attempts }: Failure): string => `rerun ${id} after ${attempts} attempts`;

/** A change that is made in place has a single turn, which a few instances with many dependencies can overfill. */
async function weighChanged(snapshot: Snapshot, ids: number[]): Promise<void> {
  const fits = ids.length <= PER_TURN && (await countFitting(snapshot, ids)) === ids.length;
  if (!fits) snapshot.weigh(IN_PLACE_ITEMS + 1);
}

interface Work {
  /** Frozen meanwhile, so that no instance starts that a later action would have held back. */
  taskIds: number[];
  actions: Action[];
}

async function unendedTasks(db: Queryable, id: number): Promise<number[]> {
  return idsOf(await db.query<{ id: number }>(`SELECT DISTINCT task_id AS id ${UNENDED}`, [id]));
}

type Planner = (snapshot: Snapshot, command: BackfillCommand, failed: Failure[]) => Promise<Work>;

const PLANNERS: Record<BackfillOperation, Planner> = {
  async pause(snapshot, { id }) {
    const admitted = idsOf(await snapshot.query<{ id: number }>(`SELECT id ${UNENDED} AND admitted`, [id]));
    const actions = chunk(admitted, PER_TURN).map((ids): Action => ({ do: 'withdraw', ids }));
    return { taskIds: await unendedTasks(snapshot, id), actions: [...actions, { do: 'withdraw the rest' }] };
  },

  resume: async () => ({ taskIds: [], actions: [] }),

  async cancel(snapshot, { id }) {
    const unended = await snapshot.query<{ id: number; state: InstanceState }>(
      `SELECT id, state ${UNENDED}`,
      [id],
    );
    await weighChanged(snapshot, idsOf(unended));
    const [running, unstarted] = partition(unended, ({ state }) => state === 'running');
    const stops = chunk(idsOf(running), PER_TURN).map((ids): Action => ({ do: 'call off', ids }));
    // The counted actions give the change its progress. The last one takes whatever has been made since the plan.
    const counted = chunk(unstarted, PER_TURN).map(({ length }): Action => ({ do: 'drop', count: length }));
    return {
      taskIds: await unendedTasks(snapshot, id),
      actions: [...stops, ...counted, { do: 'drop' }, { do: 'discard runs' }],
    };
  },

  async 'rerun-failed'(snapshot, { id, latest }, failed) {
    await weighChanged(snapshot, idsOf(failed));
    const unstarted = latest
      ? await snapshot.query<{ id: number; taskId: number }>(
          `SELECT id, task_id AS "taskId" ${UNENDED} AND state IN ('waiting', 'paused') AND attempts = 0`,
          [id],
        )
      : [];
    const waived = await waivedAmong(snapshot, idsOf(failed));
    return {
      taskIds: [...new Set([...failed, ...unstarted].map(({ taskId }) => taskId))],
      actions: [
        ...chunk(idsOf(unstarted), PER_TURN).map((ids): Action => ({ do: 'pin', ids })),
        ...chunk(idsOf(failed), RERUNS_PER_TURN).map((ids): Action => ({ do: 'rerun', ids })),
        ...chunk(waived, RERUNS_PER_TURN).map((pairs): Action => ({ do: 'drop waivers', ids: pairs.flat() })),
      ],
    };
  },
};

async function setStatus(tx: Tx, id: number, status: BackfillStatus): Promise<void> {
  await tx.query('UPDATE backfill SET status = $2 WHERE id = $1', [id, status]);
  tx.signals.add('changed');
}

const STATUS_AFTER = { pause: 'paused', resume: 'running', cancel: 'cancelling' } as const;

/**
 * Pause, resume and cancel apply to the whole backfill, whatever its progress. A rerun applies only to the
 * previewed failures.
 */
export const backfillOperation: ChangeKind<
  BackfillCommand,
  BackfillOutcome,
  Order & { operation: BackfillOperation },
  Action
> = {
  name: 'backfill_operation',

  async plan(snapshot, command) {
    const { projectId, id, operation, kill = false, latest = false, actor, comment } = command;
    const [size] = await snapshot.query<{ total: number }>(
      'SELECT total FROM backfill WHERE id = $1::bigint',
      [id],
    );
    snapshot.weigh((size?.total ?? 0) / COUNTED_PER_ITEM);
    const backfill = await showBackfill(snapshot, projectId, id);
    const refusal = backfillRefusal(operation, backfill);
    if (refusal) throw new Refusal('conflict', BACKFILL_REFUSALS[refusal]);
    await requireRoles(snapshot, command);

    const confirmation = new Confirmation(command, snapshot.now);
    const reruns = operation === 'rerun-failed';
    const failed = reruns
      ? confirmation.narrow(await rerunnableFailures(snapshot, command), rerunEffect)
      : [];
    const previewed = confirmation.check(() => [`${operation} backfill ${id}`, ...failed.map(rerunEffect)]);
    const unstarted = UNSTARTED.reduce((sum, state) => sum + (backfill.counts[state] ?? 0), 0);
    const work = command.dryRun ? undefined : await PLANNERS[operation](snapshot, command, failed);
    return {
      answer: { ...backfill, touched: reruns ? failed.length : unstarted, ...previewed },
      taskIds: work?.taskIds ?? [],
      keys: [`backfill ${id}`],
      decision: {
        id,
        operation,
        kill,
        latest,
        cause: { cause: reruns ? 'rerun' : 'backfill', actor: actor.name, comment },
      },
      batches: work?.actions ?? [],
    };
  },

  async commit(tx, { id, operation }) {
    if (operation === 'rerun-failed') return;
    const left = await tx.query(
      `SELECT ${UNENDED} UNION ALL SELECT FROM backfill_batch WHERE backfill_id = $1 LIMIT 1`,
      [id],
    );
    if (left.length === 0) throw new StalePlan();
    await setStatus(tx, id, STATUS_AFTER[operation]);
    if (operation !== 'resume') return;
    await tx.query(`UPDATE instance SET admitted = true WHERE ${OF_RUN_GROUP} $1 AND state = 'running'`, [
      id,
    ]);
    await admitAndStart(tx, [id]);
  },

  carryOut: (tx, action, { decision }) => act(tx, action, decision),

  async finish(tx, { id, operation }) {
    if (operation === 'cancel') await setStatus(tx, id, 'cancelled');
  },

  // A paused backfill can be cancelled again.
  async abandon(tx, { decision: { id, operation } }) {
    if (operation === 'cancel') await setStatus(tx, id, STATUS_AFTER.pause);
  },
};

export async function controlBackfill(engine: Engine, command: BackfillCommand): Promise<BackfillOutcome> {
  const planned = await requestChange(engine, backfillOperation, command);
  if (command.dryRun) return planned;
  return { ...(await showBackfill(engine, command.projectId, command.id)), touched: planned.touched };
}
