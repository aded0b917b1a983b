import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { Statement } from '../../database/transaction';
import { rejudgeBelow } from '../dependencies/rejudging';
import { SLA_POSITION } from '../step-paths';
import type { Tx } from '../tx';
import { withConditionsJudged } from './conditional';
import { type Deferral, deferUntilThaw } from './deferrals';
import { endsBySignal, KeptSignals } from './external-signals';
import { isFrozen } from './frozen';
import { enqueue, type Move, move, type Moved } from './move';
import { nextState, type Pending, whileFrozen } from './next-state';
import { Waits } from './waits';

/** True of the instance `i`, on the version `v`, when a success must count as a failure. $1 is now. */
export const FAILS_SLA = '(v.sla_fail AND (i.sla_missed OR i.sla_at < $1) IS TRUE)';

/** True of the version `v` when its instances end without an attempt. A worker judges a `when`. */
export const NEEDS_NO_WORKER = "(v.type IN ('virtual', 'external') AND NOT v.has_when)";

/** True of the version `v` when its instances need its pool, for an attempt or for probes. */
export const USES_POOL = `(NOT ${NEEDS_NO_WORKER} OR v.probe_every IS NOT NULL)`;

/** How many held instances of one task are looked at in one go. */
const HELD_BATCH = 16;

const SIBLINGS = 'FROM task_instance o WHERE o.task_id = i.task_id AND o.id <> i.id';
/** The sibling's wait has timed out, although its timer has not fired yet. */
const IS_GIVING_UP = "(o.state = 'queued' AND o.due_at <= $1) IS TRUE";
const IS_READY = 'i.unmet = 0 AND i.not_before <= $1 AND i.parent_id IS NULL';
const NEEDS_PLACE = `${IS_READY} AND NOT ${NEEDS_NO_WORKER} AND i.state <> 'queued'`;

/** A step is paused with its run. Those under `sla` report on the run, and are not. */
const IS_PAUSED = `CASE WHEN i.parent_id IS NULL THEN i.paused ELSE (
  SELECT (SELECT paused FROM instance WHERE id = s.run_id) AND s.path[1] IS DISTINCT FROM ${SLA_POSITION}
  FROM step s WHERE s.id = i.id) END`;

/** A gap this long between the servers' heartbeats counts as downtime. They beat several times within it. */
export const DOWNTIME_AFTER_MS = 10_000;
/**
 * Workers keep running while no server does. No wait may time out then, because the downtime has not been deducted
 * from it yet.
 */
const WAIT_SINCE = `CASE WHEN (SELECT alive_at FROM installation ORDER BY id LIMIT 1) < $1::bigint - ${DOWNTIME_AFTER_MS}
  THEN $1 ELSE i.wait_since END`;

// A task may have 10,000 instances under way, so only one of its rows counts them.
const PENDING: Statement = {
  name: 'pending',
  text: `
    SELECT i.id, i.state, i.kind, i.task_id AS "taskId", i.plan_time AS "planTime", i.parent_id IS NOT NULL AS "isStep",
      i.pool, ${IS_PAUSED} AS paused, ${isFrozen('i.task_id')} AS frozen,
      i.admitted, i.held, i.unmet, i.not_before AS "notBefore", ${WAIT_SINCE} AS "waitSince",
      i.due_at AS "dueAt", i.is_rerun AS "isRerun", i.auto_reruns AS "autoReruns",
      v.probe_every IS NOT NULL AND i.parent_id IS NULL AND i.auto_reruns = 0 AS "lacksData",
      v.on_by_upstream IS NOT NULL AND i.parent_id IS NULL AS "hasOn", i.near_condition AS "nearCondition",
      v.type = 'external' AND i.parent_id IS NULL AS "isExternal",
      ${NEEDS_NO_WORKER} AS virtual, ${FAILS_SLA} AS "failsSla", v.max_active AS "maxActive",
      v.wait_timeout AS "waitTimeout", v.skip_on_overtime AS "skipOnOvertime", v.skip_delayed_by AS "skipDelayedBy",
      CASE WHEN ${NEEDS_PLACE} AND row_number() OVER (PARTITION BY i.task_id, ${NEEDS_PLACE}) = 1
        THEN (SELECT count(*) ${SIBLINGS} AND o.state IN ('queued', 'running')) ELSE 0 END AS active,
      ${IS_READY} AND v.skip_on_overtime AND EXISTS (
        SELECT ${SIBLINGS} AND o.state IN ('queued', 'running', 'retrying')
          AND o.kind = 'scheduled' AND o.plan_time + 0 < i.plan_time AND NOT ${IS_GIVING_UP}
      ) AS overtime,
      ${NEEDS_PLACE} AND EXISTS (
        SELECT ${SIBLINGS} AND (o.state IN ('queued', 'running')) IS TRUE
          AND o.plan_time = i.plan_time AND 'backfill' IN (o.kind, i.kind)
      ) AS "slotBusy"
    FROM (
      SELECT unnest($2::bigint[]) AS id
      UNION
      SELECT h.id FROM unnest($3::int[]) AS freed (task_id), LATERAL (
        SELECT id FROM instance WHERE held AND task_id = freed.task_id
        ORDER BY kind = 'backfill', plan_time LIMIT ${HELD_BATCH}
      ) h
    ) chosen
    JOIN instance i USING (id) JOIN version v ON v.id = i.version_id
    WHERE i.state::text IN ('waiting', 'queued', 'retrying', 'paused')
    ORDER BY i.kind = 'backfill', i.plan_time, i.id`,
};

/** Timers nearer than this are announced; the scheduler finds later ones by itself. */
export const ANNOUNCE_TIMERS_MS = 10_000;

export interface Advanced {
  /** The changes of state that are still to be settled. */
  moved: Moved[];
  queued: number[];
  /** Tasks that may have more held instances to let through. */
  freedTasks: number[];
}

/** What one task has under way, with the instances that this batch has queued, which its query could not see. */
class UnderWay {
  private earliestScheduled = Infinity;
  private readonly planTimes = new Set<number>();

  constructor(private count = 0) {}

  add({ kind, planTime }: Pending): void {
    this.count++;
    this.planTimes.add(planTime);
    if (kind === 'scheduled') this.earliestScheduled = Math.min(this.earliestScheduled, planTime);
  }

  countIn(instance: Pending): Pending {
    return {
      ...instance,
      active: this.count,
      overtime: instance.overtime || this.earliestScheduled < instance.planTime,
      slotBusy: instance.slotBusy || (instance.kind === 'backfill' && this.planTimes.has(instance.planTime)),
    };
  }
}

/** Gives each instance the state that is now due to it, with the oldest held ones of `freedTasks`. */
export async function advance(tx: Tx, ids: number[], freedTasks: number[], cause: Cause): Promise<Advanced> {
  if (ids.length + freedTasks.length === 0) return { moved: [], queued: [], freedTasks: [] };
  const pending = await withConditionsJudged(tx, () =>
    tx.run<Pending & { frozen: boolean }>(PENDING, [tx.now, ids, freedTasks]),
  );
  const waits = pending.some(({ lacksData }) => lacksData) ? await Waits.of(tx, pending) : undefined;
  const signals = pending.some(({ isExternal }) => isExternal)
    ? await KeptSignals.of(tx, pending)
    : undefined;
  const underWay = new Map<number, UnderWay>();
  for (const { taskId, active } of pending) if (active > 0) underWay.set(taskId, new UnderWay(active));
  const letThrough = new Map<number, number>();
  const freed = new Set<number>();
  const moves: Move[] = [];
  const queued: Move[] = [];
  const deferrals: Deferral[] = [];
  const starting: number[] = [];

  for (const instance of pending) {
    const { id, taskId, state: was } = instance;
    const due = nextState(underWay.get(taskId)?.countIn(instance) ?? instance, tx.now);
    waits?.follow(instance, due);
    const next = instance.frozen ? whileFrozen(instance, due) : due;
    if (next !== due) deferrals.push(instance);
    if (next.state === was && next.dueAt === instance.dueAt && next.held === instance.held) continue;
    const joinsQueue = next.state === 'queued' && was !== 'queued';
    if (instance.nearCondition && (joinsQueue || next.state === 'succeeded')) starting.push(id);
    if (instance.signal && endsBySignal(next)) signals!.endBy({ id, was, ...next });
    else (joinsQueue ? queued : moves).push({ id, was, ...next });

    if (next.dueAt !== null && next.dueAt < tx.now + ANNOUNCE_TIMERS_MS) tx.signals.add('timers');
    if (instance.held && !next.held) letThrough.set(taskId, (letThrough.get(taskId) ?? 0) + 1);
    if (letThrough.get(taskId) === HELD_BATCH || (was === 'queued' && next.state !== was)) freed.add(taskId);
    if (joinsQueue) {
      tx.wake.add(instance.pool);
      if (instance.isStep) continue;
      if (!underWay.has(taskId)) underWay.set(taskId, new UnderWay());
      underWay.get(taskId)!.add(instance);
    }
  }
  if (waits) await waits.store(tx);
  if (starting.length > 0) await rejudgeBelow(tx, 'start', starting);
  await deferUntilThaw(tx, deferrals);
  enqueue(tx, queued, cause);
  const moved = await move(tx, moves, cause);
  if (signals) moved.push(...(await signals.take(tx)));
  return {
    moved: moved.filter(({ state, was }) => state !== was),
    queued: idsOf(queued),
    freedTasks: [...freed],
  };
}
