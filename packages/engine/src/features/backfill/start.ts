import type { Actor } from '@daywheel/core/actor';
import type { BackfillPreview, BackfillRequest } from '@daywheel/core/api/backfills';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { createRunGroup } from '../../lifecycle/run-groups';
import { Confirmation } from '../../runtime/confirmation';
import type { Engine } from '../../runtime/engine';
import { type OutsideSlot, storeBatches, type StoredRun, unpackBatch } from './batches';
import { dropDone } from './drop-succeeded';
import { findOutside, listSlots, type Outside } from './outside';
import { allRuns, type Plan, planBackfill, type Run } from './plan';

/**
 * Keeps the dependencies among the backfill's own instances, and those that it awaits outside. A task's dependency
 * on itself goes to its previous run in the backfill, even across a gap.
 */
function storedRuns(plan: Plan, outside: Outside, order: BackfillRequest['order']): StoredRun[] {
  return [...plan.runs.values()].flatMap((ofTask) => {
    let previous: Run | undefined;
    return [...ofTask.values()].map((run): StoredRun => {
      const { member, slot, planTime, lane } = run;
      const inside = run.upstreams.filter(
        ({ upstreamId, slotTime }) =>
          upstreamId !== member.taskId && plan.runs.get(upstreamId)?.has(slotTime),
      );
      const edges = inside.map(({ upstreamId, slotTime }): [number, number] => [upstreamId, slotTime]);
      if (member.onPrevious && previous) {
        if (order === 'newest' && previous.lane > lane) {
          throw new Refusal('invalid', msg('backfill_needs_oldest_first', { task: member.name }));
        }
        edges.push([member.taskId, previous.planTime]);
      }
      previous = run;
      const awaited = run.upstreams
        .filter(({ upstreamId, slotTime }) => outside.awaited.get(upstreamId)?.has(slotTime))
        .map(({ upstreamId, slotTime }): OutsideSlot => [
          upstreamId,
          slotTime,
          outside.missing.get(upstreamId)?.has(slotTime) ?? false,
        ]);
      const sessionTime = slot.sessionTime === slot.planTime ? planTime : slot.sessionTime;
      return [member.versionId, lane, planTime, sessionTime, slot.date, edges, run.standsIn, awaited];
    });
  });
}

function countsOf(plan: Plan, now: number): Pick<BackfillPreview, 'total' | 'future' | 'tasks' | 'days'> {
  const runs = allRuns(plan);
  const days = new Map<string, number>();
  for (const { slot } of runs) days.set(slot.date, (days.get(slot.date) ?? 0) + 1);
  return {
    total: runs.length,
    future: runs.filter(({ planTime }) => planTime > now).length,
    tasks: [...plan.runs].map(([taskId, { size }]) => ({
      project: plan.tasks.get(taskId)!.project,
      task: plan.tasks.get(taskId)!.name,
      count: size,
    })),
    days: [...days].map(([date, count]) => ({ date, count })).sort((a, b) => a.date.localeCompare(b.date)),
  };
}

/** With `onlyMissing` each slot counts by itself, since successes that arrive meanwhile take slots away. */
function effectsOf(
  plan: Plan,
  { awaitedUpstreams, unmetUpstreams }: BackfillPreview,
  { onlyMissing }: BackfillRequest,
): string[] {
  const slots = allRuns(plan).map(({ member, planTime }) => `run ${member.taskId} ${planTime}`);
  return [
    ...(onlyMissing ? slots : [slots.join()]),
    ...awaitedUpstreams.map(({ project, task }) => `await ${project}/${task}`),
    ...unmetUpstreams.map(({ project, task }) => `ignore ${project}/${task}`),
  ];
}

function refuseIfEmpty({ root }: Plan, preview: BackfillPreview): void {
  if (preview.total === 0) {
    throw new Refusal(
      'invalid',
      preview.alreadySucceeded > 0
        ? msg('backfill_all_succeeded')
        : msg('backfill_without_slots', { task: root.name }),
    );
  }
}

/** Starts a backfill, or with `dryRun` only says what it would run. A large one's instances follow in the background. */
export async function startBackfill(
  engine: Engine,
  projectId: number,
  request: BackfillRequest,
  actor: Actor,
): Promise<BackfillPreview> {
  const confirmation = new Confirmation(request, engine.clock.now());
  const now = confirmation.asOf;
  const plan = await planBackfill(engine, projectId, request, actor, now);
  const alreadySucceeded = request.onlyMissing ? await dropDone(engine, plan.runs, plan.tasks) : 0;
  const outside = await findOutside(engine, plan, request.ignoreUpstreams);
  const runs = storedRuns(plan, outside, request.order);
  const preview = {
    id: null,
    ...countsOf(plan, now),
    alreadySucceeded,
    awaitedUpstreams: listSlots(plan, outside.awaited),
    unmetUpstreams: listSlots(plan, outside.ignored),
  };
  // The plan that is checked here is the one that is stored, whatever changes before the lock is taken.
  const previewed = confirmation.check(() => effectsOf(plan, preview, request));
  if (request.dryRun) return { ...preview, ...previewed };
  refuseIfEmpty(plan, preview);

  const { root } = plan;
  const { ranges, order, daysAtOnce, maxInstances, runFuture } = request;
  const name = request.name ?? `${root.name} ${ranges[0]?.from} to ${ranges.at(-1)?.to}`;
  const projectIds = [...new Set([...plan.runs.keys()].map((taskId) => plan.tasks.get(taskId)!.projectId))];
  return engine.transact(async (tx) => {
    const { id } = await createRunGroup(tx, 'backfill');
    await tx.query(
      `INSERT INTO backfill (project_id, task_id, project_ids, name, owner, status, ranges, "order", days_at_once,
         max_instances, run_future, task_count, total, id)
       VALUES ($1, $2, $3, $4, $5, 'running', $6, $7, $8, $9, $10, $11, $12, $13)`,
      [
        projectId,
        root.taskId,
        projectIds,
        name,
        actor.name,
        JSON.stringify(ranges),
        order,
        daysAtOnce,
        maxInstances,
        runFuture,
        plan.runs.size,
        runs.length,
        id,
      ],
    );
    await storeBatches(tx, id, runs);
    await unpackBatch(tx, id);
    return { ...preview, id };
  });
}
