import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { Slot } from '@daywheel/core/schedule/schedule';
import { countOf } from '@daywheel/core/schedule/slot-range';
import { distinctEdges, type Edge } from '../../lifecycle/dependencies/edges';
import { type Dependent, insertDependencies } from '../../lifecycle/dependencies/insert';
import { type InstanceTemplate, slaOf } from '../../lifecycle/reads/instance-templates';
import type { RunGroup } from '../../lifecycle/run-groups';
import { ANNOUNCE_TIMERS_MS } from '../../lifecycle/transitions/advance';
import { timesOutAt } from '../../lifecycle/transitions/next-state';
import { holdIfLost } from '../../lifecycle/transitions/restore-hold';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { earlierDue } from './earlier-due';
import { insertInstances, type InstanceRow } from './insert-instances';
import { nextInstanceIds } from './instance-ids';

export interface NewInstance {
  template: InstanceTemplate;
  slot: Pick<Slot, 'planTime' | 'sessionTime' | 'date'>;
  edges: Edge[];
  /** Its task is paused. */
  paused: boolean;
  /** Its place in a backfill's order. */
  lane?: number;
}

export interface Batch {
  /** A backfill's instances wait until it admits them. */
  runGroup: RunGroup;
  /** Start before the plan time, if that is still to come. */
  early?: boolean;
  params?: Record<string, string>;
  /** For the history of those that start at once. */
  cause?: Cause;
  /** What `noneMetAfter` gave for the upstreams, in this transaction. */
  unmetAfter?: number;
}

/** A blocked instance gets no timer for its plan time, which saves a write for most of a day's instances. */
function firstLook(
  { waitTimeout, skipDelayedBy }: InstanceTemplate,
  notBefore: number,
  unmet: number,
  now: number,
): number {
  if (unmet === 0 || skipDelayedBy !== null) return notBefore;
  return timesOutAt({
    kind: 'scheduled',
    isStep: false,
    autoReruns: 0,
    unmet,
    notBefore,
    waitSince: now,
    waitTimeout,
  });
}

function rowOf(
  id: number,
  instance: NewInstance,
  { runGroup, early }: Batch,
  now: number,
): InstanceRow & Dependent {
  const { template, paused, lane } = instance;
  const { planTime, sessionTime, date } = instance.slot;
  const edges = distinctEdges(instance.edges);
  const unmet = countOf(edges);
  const notBefore = early ? Math.min(planTime, now) : planTime;
  const dueAt = paused || runGroup.kind === 'backfill' ? null : firstLook(template, notBefore, unmet, now);
  const slaAt = runGroup.kind === 'scheduled' ? slaOf(template, planTime) : null;
  return {
    id,
    runGroupId: runGroup.id,
    template,
    planTime,
    sessionTime,
    date,
    notBefore,
    dueAt,
    slaAt,
    unmet,
    paused,
    lane,
    edges,
  };
}

/** Inserts instances with their dependencies, and starts those that are due. Returns their ids, in order. */
export async function createInstances(tx: Tx, instances: NewInstance[], batch: Batch): Promise<number[]> {
  if (instances.length === 0) return [];
  const { runGroup, params, cause = { cause: 'schedule' } } = batch;
  const ids = await nextInstanceIds(tx, instances.length);
  const rows = instances.map((instance, at) => rowOf(ids[at]!, instance, batch, tx.now));
  const [, free] = await Promise.all([
    insertInstances(tx, rows, runGroup, params),
    insertDependencies(tx, rows, batch.unmetAfter),
  ]);
  const overdue = rows.filter(({ notBefore }) => notBefore <= tx.now);
  if (runGroup.kind !== 'manual') await holdIfLost(tx, idsOf(overdue));
  const earlier = runGroup.kind === 'scheduled' ? await earlierDue(tx, overdue) : [];

  const near = rows.filter(({ dueAt }) => dueAt !== null && dueAt < tx.now + ANNOUNCE_TIMERS_MS);
  if (near.length > 0) tx.signals.add('timers');
  tx.signals.add('changed');
  // An upstream that has failed already may meet their dependencies.
  const conditional = rows.filter(({ template }) => template.hasOn);
  await reconsider(tx, [...earlier, ...free, ...idsOf(near), ...idsOf(conditional)], cause);
  return ids;
}
