import { columns } from '../../database/connection';
import type { Edge } from '../../lifecycle/dependencies/edges';
import { loadTemplates } from '../../lifecycle/reads/instance-templates';
import type { Subject } from '../../lifecycle/reads/subjects';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { createInstances, type NewInstance } from '../../scheduling/generation/create-instances';
import { shareParams } from '../../scheduling/generation/shared-params';
import { admit } from './admission';
import { inTurns, type StoredRun } from './stored-runs';

/** A row of `backfill_batch`: the runs that one turn makes into instances. */
export interface PackedBatch {
  size: number;
  runs: string;
}

export const pack = (runs: StoredRun[]): PackedBatch => ({ size: runs.length, runs: JSON.stringify(runs) });

export async function storeBatches(tx: Tx, backfillId: number, batches: PackedBatch[]): Promise<void> {
  await tx.query(
    'INSERT INTO backfill_batch (backfill_id, size, runs) SELECT $1, unnest($2::int[]), unnest($3::text[])',
    [backfillId, ...columns(batches, 'size', 'runs')],
  );
}

export async function admitAndStart(tx: Tx, backfillIds: number[]): Promise<void> {
  await reconsider(tx, await admit(tx, backfillIds), { cause: 'backfill' });
}

/** For instances that may have become free to run. Those outside a backfill need no admission. */
export function admitInBackfillsOf(tx: Tx, instances: Pick<Subject, 'kind' | 'runGroupId'>[]): Promise<void> {
  const backfillIds = instances.filter(({ kind }) => kind === 'backfill').map(({ runGroupId }) => runGroupId);
  return admitAndStart(tx, backfillIds);
}

/** The batches `s` that are to be made into instances, with their backfills `b`. One that is still being stored has no row. */
export const TO_UNPACK =
  "backfill_batch s JOIN backfill b ON b.id = s.backfill_id AND b.status <> 'cancelling'";

/** Removes and returns a turn's worth of runs. A batch that an earlier release stored may take several turns. */
async function takeRuns(
  tx: Tx,
  backfillId: number,
): Promise<{ runs: StoredRun[]; early: boolean; params: Record<string, string> } | undefined> {
  const [batch] = await tx.query<{
    id: number;
    runs: string;
    early: boolean;
    params: Record<string, string>;
  }>(
    `SELECT s.id, runs, run_future AS early, b.params FROM ${TO_UNPACK} WHERE b.id = $1 ORDER BY s.id LIMIT 1`,
    [backfillId],
  );
  if (!batch) return undefined;
  const [runs = [], ...later] = inTurns(JSON.parse(batch.runs) as StoredRun[]);
  const rest = pack(later.flat());
  await (rest.size > 0
    ? tx.query('UPDATE backfill_batch SET size = $2, runs = $3 WHERE id = $1', [
        batch.id,
        rest.size,
        rest.runs,
      ])
    : tx.query('DELETE FROM backfill_batch WHERE id = $1', [batch.id]));
  return { runs, early: batch.early, params: batch.params };
}

/** Makes the next of the backfill's instances, if any are still to be made. */
export async function unpackBatch(tx: Tx, backfillId: number): Promise<void> {
  const taken = await takeRuns(tx, backfillId);
  if (!taken) return;
  const { runs, early, params } = taken;
  const templates = await loadTemplates(
    tx,
    runs.map(([versionId]) => versionId),
  );
  const instances = runs.map((run): NewInstance => {
    const [versionId, lane, planTime, sessionTime, date, inside, , outside = []] = run;
    const template = templates.get(versionId)!;
    const edgeTo = (upstreamId: number, first: number, step = 1, count = 1): Edge => ({
      first,
      step,
      count,
      upstreamId,
      missing: false,
      onPrevious: upstreamId === template.taskId,
    });
    const edges = [
      ...inside.map((slots) => edgeTo(...slots)),
      ...outside.map(([upstreamId, first, missing, ...length]) => ({
        ...edgeTo(upstreamId, first, ...length),
        missing,
        runGroupId: SCHEDULE_GROUP,
      })),
    ];
    return { template, slot: { planTime, sessionTime, date }, edges, paused: false, lane };
  });
  const ids = await createInstances(tx, instances, { runGroup: { id: backfillId, kind: 'backfill' }, early });
  await shareParams(tx, ids, params);
  const parts = ids.filter((_, at) => {
    const [, , , , , , standsIn] = runs[at]!;
    return !standsIn;
  });
  await tx.query('UPDATE instance SET stands_in = false WHERE id = ANY($1::bigint[])', [parts]);
}
