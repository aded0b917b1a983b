import { idsOf } from '@daywheel/core/ids-of';
import { rerunModeRefusal } from '@daywheel/core/lifecycle/operations';
import { isPending } from '@daywheel/core/lifecycle/states';
import { SECOND } from '@daywheel/core/time/duration';
import { chunk } from 'es-toolkit/array/chunk';
import { columns } from '../../database/connection';
import { LARGE_BATCH } from '../../database/transaction';
import { ruledOutAmong } from '../../lifecycle/dependencies/conditions';
import { rejudgeLater, watchersBelow } from '../../lifecycle/dependencies/rejudging';
import { loadSubjects, type Subject } from '../../lifecycle/reads/subjects';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { transactInBackground } from '../../runtime/background';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { rerun } from '../../scheduling/rerun';
import { admitInBackfillsOf } from '../backfill/batches';

const PER_TURN = 100;

/** Whether an instance that has started or ended runs again by itself, now that its upstream does. */
export function mayRunAgain(instance: Subject): boolean {
  const { state, reason, kind, taskState, beingKilled } = instance;
  if (isPending(state) || beingKilled || (kind === 'scheduled' && taskState === 'offline')) return false;
  return (state !== 'skipped' || reason === 'condition') && !rerunModeRefusal(instance);
}

async function takeTurn(tx: Tx): Promise<void> {
  const noted = await tx.query<{ id: number; reruns: boolean }>(
    `DELETE FROM rejudging WHERE instance_id = ANY(ARRAY(SELECT instance_id FROM rejudging WHERE unfollowed = 0 ORDER BY 1 LIMIT ${PER_TURN}))
     RETURNING instance_id AS id, reruns`,
  );
  const instances = [...(await loadSubjects(tx, idsOf(noted))).values()];
  const reruns = new Set(idsOf(noted.filter((one) => one.reruns)));
  // One that would only be skipped again is left alone, or what runs after it would run twice.
  const skipped = idsOf(instances.filter(({ state }) => state === 'skipped'));
  for (const { id } of await ruledOutAmong(tx, skipped)) reruns.delete(id);
  const cause = { cause: 'upstream' } as const;
  await rerun(
    tx,
    instances.filter((one) => reruns.has(one.id) && mayRunAgain(one)),
    false,
    cause,
  );
  await reconsider(tx, idsOf(instances), cause);
  await admitInBackfillsOf(tx, instances);
}

/** Notes all that watch from far below, where the writer gave up. A change that comes meanwhile is followed again. */
async function followFar(engine: Engine): Promise<void> {
  const tops = await engine.query<{ id: number; unfollowed: number }>(
    'SELECT instance_id AS id, unfollowed FROM rejudging WHERE unfollowed > 0',
  );
  for (const ids of chunk(await watchersBelow(engine, idsOf(tops)), LARGE_BATCH))
    await transactInBackground(engine, (tx) => rejudgeLater(tx, ids));
  await transactInBackground(engine, (tx) =>
    tx.query(
      `UPDATE rejudging r SET unfollowed = 0 FROM unnest($1::bigint[], $2::int[]) AS top (id, unfollowed)
       WHERE (r.instance_id, r.unfollowed) = (top.id, top.unfollowed)`,
      columns(tops, 'id', 'unfollowed'),
    ),
  );
}

/** Judges one batch of the instances that `rejudgeBelow` has noted. Returns 0 if there may be more. */
export async function rejudge(engine: Engine): Promise<0 | undefined> {
  const [work] = await engine.query<{ isFar: boolean }>(
    'SELECT EXISTS (SELECT FROM rejudging WHERE unfollowed > 0) AS "isFar" FROM rejudging LIMIT 1',
  );
  if (!work) return undefined;
  if (work.isFar) await followFar(engine);
  await transactInBackground(engine, takeTurn);
  return 0;
}

export const conditionsDuty: Duty = {
  name: 'conditions',
  every: 30 * SECOND,
  wakeOn: 'conditions',
  run: rejudge,
};
