// A signal of success offers what a mark-success does: to rerun the instances below that gave up waiting.
import type { Actor } from '@daywheel/core/actor';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { SignalAnswer } from '@daywheel/core/api/signals';
import { idsOf } from '@daywheel/core/ids-of';
import { MAX_RERUN_INSTANCES } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { DAY } from '@daywheel/core/time/duration';
import { walkByIndex, withWaiter } from '../../lifecycle/dependencies/walk';
import { loadSubjects } from '../../lifecycle/reads/subjects';
import { requestChange } from '../../runtime/changes/request';
import type { Engine } from '../../runtime/engine';
import { receiveSignal, type SignalCommand } from '../signals/receive';
import { operationKind } from './plan';
import { planRevival } from './rerun';
import { downstreamRefusal } from './rerun-set';

const TIMED_OUT = "state = 'failed' AND parent_id IS NULL AND reason = 'wait_timeout'";

/** Most signals come when nothing at all has timed out, and need no look at their downstream. */
const ANY_TIMED_OUT = `SELECT FROM project p, LATERAL (
  SELECT FROM instance WHERE project_id = p.id AND ${TIMED_OUT} AND changed_at >= $1 LIMIT 1) found LIMIT 1`;

interface Revival extends Confirmable {
  ids: number[];
  projectId: number;
  actor: Actor;
  comment?: string;
}

/** The signal has already released its downstream, so the walk goes on through what has started since. */
export const revival = operationKind('revival', async ({ db, now, actor }, { ids }: Revival) => {
  const graph = await walkByIndex(db, ids, withWaiter(`i.not_before <= ${now}`), MAX_RERUN_INSTANCES);
  const found = await db.query<{ id: number }>(
    `SELECT id FROM instance WHERE id = ANY($1::bigint[]) AND (${TIMED_OUT}) IS TRUE`,
    [[...graph.keys()]],
  );
  const subjects = [...(await loadSubjects(db, idsOf(found))).values()];
  const members = subjects.filter((one) => !downstreamRefusal(one, actor, false));
  const plan = await planRevival(db, { touched: [], actions: [] }, { members, excluded: [] });
  return { cause: 'rerun', plan, outcome: {}, effects: [], assumedTaskIds: [] };
});

export async function signalAndRevive(
  engine: Engine,
  command: SignalCommand & { reviveTimedOut: boolean },
): Promise<Untranslated<SignalAnswer>> {
  const { project, actor, comment, fail, reviveTimedOut } = command;
  const receipt = await receiveSignal(engine, command);
  const ids = fail ? [] : idsOf(receipt.instances.filter(({ state }) => state === 'succeeded'));
  const since = reviveTimedOut ? 0 : Date.parse(receipt.planTime) - DAY;
  if (ids.length === 0 || (await engine.query(ANY_TIMED_OUT, [since])).length === 0)
    return { ...receipt, timedOut: { total: 0, first: [] } };
  const request = { ids, projectId: project.id, actor, comment, dryRun: !reviveTimedOut };
  return { ...receipt, timedOut: (await requestChange(engine, revival, request)).timedOut };
}
