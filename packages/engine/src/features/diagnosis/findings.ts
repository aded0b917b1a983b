import type { Finding } from '@daywheel/core/api/diagnosis';
import { type Facts, sentenceOf } from '@daywheel/core/api/finding-text';
import { idsOf } from '@daywheel/core/ids-of';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { countOf, lastOf } from '@daywheel/core/schedule/slot-range';
import { formatOptionalTime } from '@daywheel/core/time/zone';
import type { DiagnosisContext } from './context';
import { detailsOf, lastErrors } from './details';
import type { Obstacle } from './obstacle';
import { inEnvironment, remediesFor, waiving } from './remedies';

async function factsOf(context: DiagnosisContext, obstacle: Obstacle): Promise<Facts> {
  const { kind, project, task, slots, timezone } = obstacle;
  const last = slots.at(-1);
  const [first] = obstacle.instances;
  const named = { project, task, count: countOf(slots), state: first?.state ?? null };
  if (!context.actor.has('viewer', obstacle.projectId))
    return { ...named, kind: kind === 'upstream' ? kind : 'hidden', remedies: waiving(obstacle) };

  const details = await detailsOf(context, obstacle);
  const timeOf = (time: number | null = null): string | undefined =>
    formatOptionalTime(time, timezone) ?? undefined;
  return {
    ...named,
    kind,
    fold: obstacle.fold,
    instanceId: first?.id,
    planTime: timeOf(slots[0]?.first),
    lastPlanTime: timeOf(last && lastOf(last)),
    reason: first?.reason ?? undefined,
    since: timeOf(first?.changedAt),
    missedDeadline: timeOf(first?.missedDeadline),
    backfill: first?.kind === 'backfill' ? first.runGroupId : undefined,
    ...details,
    remedies: details.backfill
      ? waiving(obstacle)
      : remediesFor(obstacle, {
          ...details,
          environment: context.actor.environment,
          reservedFor: first && context.poolOf(first.pool).reservedFor,
        }),
  };
}

/** Says what the obstacle is and what would clear it, as far as the actor may know. */
export async function describe(
  context: DiagnosisContext,
  obstacle: Obstacle,
): Promise<Untranslated<Finding>> {
  const waiters = obstacle.waiters.filter(({ projectId }) => context.actor.has('viewer', projectId));
  const facts = await factsOf(context, { ...obstacle, waiters });
  const remedies = facts.remedies.map((remedy) => inEnvironment(remedy, context.actor.environment));
  return { ...facts, remedies, text: sentenceOf(facts) };
}

/** Most obstacles in a long list are failures, so their errors are read together. */
export async function describeAll(
  context: DiagnosisContext,
  obstacles: Obstacle[],
): Promise<Untranslated<Finding>[]> {
  const failed = obstacles.flatMap(({ kind, instances }) => (kind === 'failed' ? instances.slice(0, 1) : []));
  const errors = await lastErrors(context.db, idsOf(failed));
  return Promise.all(obstacles.map((obstacle) => describe({ ...context, errors }, obstacle)));
}
