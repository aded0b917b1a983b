import type { InstanceState, Reason } from '@daywheel/core/lifecycle/states';
import { startOfHour } from '@daywheel/core/time/zone';
import type { ScheduledSlot } from '../../scheduling/generation/scheduled-slots';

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
  reason: Reason | null;
  /** It has not started, and nobody has dropped it. */
  changeable: boolean;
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
