import type { TaskChange } from '@daywheel/core/api/publish-preview';
import { groupBy } from '@daywheel/core/group-by';
import { hasEnded, INSTANCE_STATES } from '@daywheel/core/lifecycle/states';
import { timesOf } from '@daywheel/core/schedule/slot-range';
import { nextScheduled } from '@daywheel/core/schedule/timeline';
import { nextMidnight } from '@daywheel/core/time/zone';
import { Matcher } from '../../lifecycle/dependencies/matcher';
import { UNMET_MISSING } from '../../lifecycle/dependencies/stored';
import type { Tx } from '../../lifecycle/tx';
import { horizonAt } from '../../scheduling/generation/horizon';
import { scheduledSlots } from '../../scheduling/generation/scheduled-slots';
import { dropSucceeded } from '../backfill/drop-succeeded';
import { taskPaths } from './links';
import { strandedBy } from './offline';
import type { Published } from './report';

/** An instance of the task, generated or still to be, waits for slots that the upstream will not run. */
interface Wait {
  taskId: number;
  upstreamId: number;
}

/** By the id of the task under which the preview lists them. */
type Missing = Map<number, TaskChange['missingUpstreams']>;

async function tally(
  tx: Tx,
  projectId: number,
  waits: Wait[],
  listedUnder: (wait: Wait) => number,
): Promise<Missing> {
  const pairs = groupBy(waits, ({ taskId, upstreamId }) => `${taskId} ${upstreamId}`);
  const paths = await taskPaths(
    tx,
    projectId,
    pairs.flatMap(([{ taskId, upstreamId }]) => [taskId, upstreamId]),
  );
  const describe = (pair: (typeof pairs)[number]): TaskChange['missingUpstreams'][number] => ({
    task: paths.get(pair[0].taskId)!,
    upstream: paths.get(pair[0].upstreamId)!,
    instances: pair.length,
  });
  return new Map(
    groupBy(pairs, ([wait]) => listedUnder(wait)).map((group) => [
      listedUnder(group[0][0]),
      group.map(describe),
    ]),
  );
}

function generatedWaits(tx: Tx, taskIds: number[]): Promise<Wait[]> {
  return tx.query(
    `SELECT i.task_id AS "taskId", d.upstream_id AS "upstreamId" FROM ${UNMET_MISSING} d JOIN instance i ON i.id = d.instance_id
     WHERE i.state IN ('waiting', 'paused')
       AND (i.task_id = ANY($1::int[]) OR d.upstream_id = ANY($1))
     GROUP BY i.id, d.upstream_id`,
    [taskIds],
  );
}

/**
 * What each task's next day would wait for. That day is not generated until the evening, so it is worked out from
 * the schedules.
 */
async function comingWaits(tx: Tx, published: Published[]): Promise<Wait[]> {
  const tasks = published
    .map(({ candidate, retiming }) => ({
      ...retiming,
      upstreams: candidate.next.upstreams,
      onPrevious: false,
    }))
    .filter(({ upstreams }) => upstreams.length > 0);
  const matcher = await Matcher.for(tx, tasks);
  const waitsByTask = await tx.map(tasks, (task) => {
    const { taskId, timeline, timezone, generatedUntil } = task;
    const first = nextScheduled(timeline, Math.max(horizonAt(tx.now, task), generatedUntil ?? 0) - 1);
    if (!first || !matcher.edgesOf(task, first).some(({ missing }) => missing)) return [];
    return scheduledSlots(timeline, first.planTime, nextMidnight(first.planTime, timezone)).flatMap(
      (slot) => {
        const edges = matcher.edgesOf(task, slot).filter(({ missing }) => missing);
        return groupBy(edges, ({ upstreamId }) => upstreamId).map((group) => ({
          taskId,
          upstreamId: group[0].upstreamId,
          times: group.flatMap(timesOf),
        }));
      },
    );
  });
  const waits = waitsByTask.flat();
  const unfilled = new Map(
    groupBy(waits, ({ upstreamId }) => upstreamId).map((group) => [
      group[0].upstreamId,
      new Set(group.flatMap(({ times }) => times)),
    ]),
  );
  await dropSucceeded(tx, unfilled);
  return waits.filter(({ upstreamId, times }) => times.some((time) => unfilled.get(upstreamId)!.has(time)));
}

/** Instances of these tasks, or of those below them, that wait for a slot which was never scheduled. */
export async function missingAfterPublish(
  tx: Tx,
  projectId: number,
  published: Published[],
): Promise<Missing> {
  const ids = new Set(published.map(({ candidate }) => candidate.taskId));
  const waits = [...(await generatedWaits(tx, [...ids])), ...(await comingWaits(tx, published))];
  return tally(tx, projectId, waits, ({ taskId, upstreamId }) => (ids.has(taskId) ? taskId : upstreamId));
}

export async function missingAfterOffline(tx: Tx, projectId: number, taskIds: number[]): Promise<Missing> {
  const goingOn = INSTANCE_STATES.filter((state) => !hasEnded(state));
  return tally(tx, projectId, await strandedBy(tx, taskIds, goingOn), ({ upstreamId }) => upstreamId);
}
