import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { Slot } from '@daywheel/core/schedule/schedule';
import { countOf } from '@daywheel/core/schedule/slot-range';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import { distinctEdges, type Edge } from '../../lifecycle/dependencies/edges';
import { insertDependencies } from '../../lifecycle/dependencies/insert';
import { type InstanceTemplate, slaOf } from '../../lifecycle/reads/instance-templates';
import type { RunGroup } from '../../lifecycle/run-groups';
import { ANNOUNCE_TIMERS_MS } from '../../lifecycle/transitions/advance';
import { timesOutAt } from '../../lifecycle/transitions/next-state';
import { holdIfLost } from '../../lifecycle/transitions/restore-hold';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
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
}

const INSERT: Statement = {
  name: 'insert_instances',
  text: `INSERT INTO instance (kind, admitted, params, created_at, changed_at, wait_since, state, paused_for,
      id, run_group_id, plan_time, session_time, plan_date, not_before, due_at, sla_at, unmet, paused,
      project_id, task_id, version_id, pool, priority, lane)
    SELECT $2::instance_kind, $2 <> 'backfill', $3::jsonb, $1::bigint, $1, $1,
      CASE WHEN paused THEN 'paused' ELSE 'waiting' END::instance_state,
      CASE WHEN paused THEN '{task}' ELSE '{}' END::text[], given.*
    FROM (
      SELECT unnest($4::bigint[]), unnest($5::bigint[]), unnest($6::bigint[]), unnest($7::bigint[]), unnest($8::date[]),
        unnest($9::bigint[]), unnest($10::bigint[]), unnest($11::bigint[]), unnest($12::int[]), unnest($13::bool[]) AS paused,
        unnest($14::int[]), unnest($15::int[]), unnest($16::int[]), unnest($17::text[]), unnest($18::smallint[]),
        unnest($19::int[])
    ) given`,
};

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

/** Inserts instances with their dependencies, and starts those that are due. Returns their ids, in order. */
export async function createInstances(tx: Tx, instances: NewInstance[], batch: Batch): Promise<number[]> {
  if (instances.length === 0) return [];
  const { runGroup, early = false, params, cause = { cause: 'schedule' } } = batch;
  const { id: runGroupId, kind } = runGroup;
  const ids = await nextInstanceIds(tx, instances.length);
  const rows = instances.map(
    ({ template, slot: { planTime, sessionTime, date }, edges: matched, paused }, at) => {
      const id = ids[at]!;
      const edges = distinctEdges(matched);
      const notBefore = early ? Math.min(planTime, tx.now) : planTime;
      const dueAt =
        paused || kind === 'backfill' ? null : firstLook(template, notBefore, countOf(edges), tx.now);
      const slaAt = kind === 'scheduled' ? slaOf(template, planTime) : null;
      return {
        id,
        runGroupId,
        planTime,
        sessionTime,
        date,
        notBefore,
        dueAt,
        slaAt,
        unmet: countOf(edges),
        paused,
        edges,
      };
    },
  );
  const inserting = tx.run(INSERT, [
    tx.now,
    kind,
    params,
    ...columns(
      rows,
      'id',
      'runGroupId',
      'planTime',
      'sessionTime',
      'date',
      'notBefore',
      'dueAt',
      'slaAt',
      'unmet',
      'paused',
    ),
    ...columns(
      instances.map(({ template }) => template),
      'projectId',
      'taskId',
      'versionId',
      'pool',
      'priority',
    ),
    ...columns(instances, 'lane'),
  ]);
  const [, free] = await Promise.all([inserting, insertDependencies(tx, rows)]);
  if (kind !== 'manual') await holdIfLost(tx, idsOf(rows.filter(({ notBefore }) => notBefore <= tx.now)));

  const near = rows.filter(({ dueAt }) => dueAt !== null && dueAt < tx.now + ANNOUNCE_TIMERS_MS);
  if (near.length > 0) tx.signals.add('timers');
  tx.signals.add('changed');
  await reconsider(tx, [...free, ...idsOf(near)], cause);
  return ids;
}
