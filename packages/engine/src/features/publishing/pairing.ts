import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { Schedule } from '@daywheel/core/schedule/schedule';
import type { Timeline } from '@daywheel/core/schedule/timeline';
import { startOfHour } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import type { ScheduledSlot } from '../../scheduling/generation/scheduled-slots';
import { INSTANCES_IN_WINDOWS, type Span, windowColumns } from './windows';

export interface Existing {
  id: number;
  taskId: number;
  planTime: number;
  sessionTime: number;
  date: string;
  version: number;
  versionId: number;
  frequency: 'minute' | 'hour' | 'day';
  state: InstanceState;
  attempts: number;
  /** It has not started, and nobody has dropped it. */
  changeable: boolean;
}

export const isUnstarted = ({ attempts, state }: Existing): boolean =>
  attempts === 0 && (state === 'waiting' || state === 'paused' || state === 'queued');

export function loadExisting(db: Queryable, windows: Span[]): Promise<Existing[]> {
  return db.query(
    `SELECT i.id, i.task_id AS "taskId", i.plan_time AS "planTime", i.session_time AS "sessionTime", i.plan_date AS date,
       /* not null */ v.number AS version, v.id AS "versionId", /* not null */ v.frequency, i.state, i.attempts,
       i.attempts = 0 AND (i.state IN ('waiting', 'paused') OR i.reason IS NOT DISTINCT FROM 'offline') AS changeable
     FROM ${INSTANCES_IN_WINDOWS}, LATERAL (SELECT id, number, frequency FROM version WHERE id = i.version_id OFFSET 0) v
     ORDER BY i.plan_time`,
    windowColumns(windows),
  );
}

export function frequencyOf(timeline: Timeline): Existing['frequency'] | undefined {
  const timing = timeline.at(-1)?.timing;
  return timing ? Schedule.of(timing).frequency : undefined;
}

export interface Pairing {
  added: ScheduledSlot[];
  updated: { instance: Existing; slot: ScheduledSlot }[];
  removed: Existing[];
}

/**
 * Decides which instances survive as which slots. An instance keeps a slot at its own time; failing that a day
 * task's keeps its day, and an hour task's its hour.
 */
export function pairUp(
  existing: Existing[],
  slots: ScheduledSlot[],
  { frequency, timezone }: { frequency: Existing['frequency'] | undefined; timezone: string },
): Pairing {
  if (existing.length === 0) return { added: slots, updated: [], removed: [] };
  const unitOf = ({ planTime, date }: Existing | ScheduledSlot): string | number =>
    frequency === 'day' ? date : frequency === 'hour' ? startOfHour(planTime, timezone) : planTime;
  const times = new Set(slots.map(({ planTime }) => planTime));
  const byTime = new Map(existing.map((instance) => [instance.planTime, instance]));
  const displaced = existing.filter((instance) => !times.has(instance.planTime));
  const movable = displaced.filter((instance) => instance.changeable && instance.frequency === frequency);
  const byUnit = new Map(movable.map((instance) => [unitOf(instance), instance]));

  const added: Pairing['added'] = [];
  const updated: Pairing['updated'] = [];
  for (const slot of slots) {
    const instance = byTime.get(slot.planTime) ?? byUnit.get(unitOf(slot));
    if (instance && instance.planTime !== slot.planTime) byUnit.delete(unitOf(slot));
    if (!instance) added.push(slot);
    else if (instance.changeable && differs(instance, slot)) updated.push({ instance, slot });
  }
  const kept = new Set(updated.map(({ instance }) => instance));
  return {
    added,
    updated,
    removed: displaced.filter((instance) => instance.changeable && !kept.has(instance)),
  };
}

function differs(instance: Existing, slot: ScheduledSlot): boolean {
  return (
    instance.state === 'skipped' ||
    instance.version !== slot.version ||
    instance.planTime !== slot.planTime ||
    instance.sessionTime !== slot.sessionTime
  );
}
