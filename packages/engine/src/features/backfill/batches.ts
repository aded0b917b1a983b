import { idsOf } from '@daywheel/core/ids-of';
import { rangeAt } from '@daywheel/core/schedule/slot-range';
import { chunk } from 'es-toolkit/array/chunk';
import type { Edge } from '../../lifecycle/dependencies/edges';
import { loadTemplates } from '../../lifecycle/reads/instance-templates';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { transactInBackground } from '../../runtime/background';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { createInstances, type NewInstance } from '../../scheduling/generation/create-instances';
import { admit, CAN_PROGRESS } from './admission';

/** An upstream slot outside the backfill. It is `missing` if it has no scheduled instance. */
export type OutsideSlot = [upstreamId: number, slotTime: number, missing: boolean];

/** An instance that is still to be made. Tuples, because a backfill stores up to half a million of them. */
export type StoredRun = [
  versionId: number,
  lane: number,
  planTime: number,
  sessionTime: number,
  date: string,
  edges: [upstreamId: number, slotTime: number][],
  standsIn: boolean,
  outside?: OutsideSlot[],
];

const RUNS_PER_BATCH = 2000;

/** Stores the runs, first lane first, to be made into instances a batch at a time. */
export async function storeBatches(tx: Tx, backfillId: number, runs: StoredRun[]): Promise<void> {
  const ordered = runs.toSorted((a, b) => a[1] - b[1]);
  for (const batch of chunk(ordered, RUNS_PER_BATCH)) {
    await tx.query('INSERT INTO backfill_batch (backfill_id, size, runs) VALUES ($1, $2, $3)', [
      backfillId,
      batch.length,
      JSON.stringify(batch),
    ]);
  }
  tx.signals.add('duties');
}

export async function admitAndStart(tx: Tx, backfillIds: number[]): Promise<void> {
  await reconsider(tx, await admit(tx, backfillIds), { cause: 'backfill' });
}

/** Makes the instances of the backfill's next stored batch, if it has one. */
export async function unpackBatch(tx: Tx, backfillId: number): Promise<void> {
  const [batch] = await tx.query<{ runs: string; early: boolean }>(
    `DELETE FROM backfill_batch WHERE id = (SELECT min(id) FROM backfill_batch WHERE backfill_id = $1)
     RETURNING runs, (SELECT run_future FROM backfill WHERE id = $1) AS early`,
    [backfillId],
  );
  if (!batch) return;
  const runs = JSON.parse(batch.runs) as StoredRun[];
  const templates = await loadTemplates(
    tx,
    runs.map(([versionId]) => versionId),
  );
  const instances = runs.map((run): NewInstance => {
    const [versionId, lane, planTime, sessionTime, date, inside, , outside = []] = run;
    const template = templates.get(versionId)!;
    const edgeTo = (upstreamId: number, slotTime: number): Edge => ({
      ...rangeAt(slotTime),
      upstreamId,
      missing: false,
      onPrevious: upstreamId === template.taskId,
    });
    const edges = [
      ...inside.map(([upstreamId, slotTime]) => edgeTo(upstreamId, slotTime)),
      ...outside.map(([upstreamId, slotTime, missing]) => ({
        ...edgeTo(upstreamId, slotTime),
        missing,
        runGroupId: SCHEDULE_GROUP,
      })),
    ];
    return { template, slot: { planTime, sessionTime, date }, edges, paused: false, lane };
  });
  const ids = await createInstances(tx, instances, {
    runGroup: { id: backfillId, kind: 'backfill' },
    early: batch.early,
  });
  const parts = ids.filter((_, at) => {
    const [, , , , , , standsIn] = runs[at]!;
    return !standsIn;
  });
  await tx.query('UPDATE instance SET stands_in = false WHERE id = ANY($1::bigint[])', [parts]);
  await admitAndStart(tx, [backfillId]);
}

/** Unpacks a batch, or failing that admits what only waited for its plan time. Returns 0 while there may be more. */
export async function feedBackfills(engine: Engine): Promise<number> {
  const [stored] = await engine.query<{ id: number }>(
    'SELECT backfill_id AS id FROM backfill_batch ORDER BY backfill_batch.id LIMIT 1',
  );
  if (stored) {
    await transactInBackground(engine, (tx) => unpackBatch(tx, stored.id));
    return 0;
  }
  const waiting = await engine.query<{ id: number }>(
    `WITH RECURSIVE open (id) AS (
       SELECT 0::bigint UNION ALL
       SELECT (SELECT min(run_group_id) FROM instance WHERE ${CAN_PROGRESS} AND run_group_id > open.id) FROM open WHERE id IS NOT NULL
     ) SELECT id FROM open WHERE id > 0`,
  );
  if (waiting.length > 0) await transactInBackground(engine, (tx) => admitAndStart(tx, idsOf(waiting)));
  return Infinity;
}

export const backfills: Duty = { name: 'backfills', every: 5000, wakeOn: 'duties', run: feedBackfills };
