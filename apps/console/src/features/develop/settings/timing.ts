import { scheduleSpecSchema } from '@daywheel/core/definition/schedule-spec';
import { type TaskDefinition, zoneSchema } from '@daywheel/core/definition/task';
import type { Schedule, Slot, Timing } from '@daywheel/core/schedule/schedule';
import { useMemo } from 'react';
import { useProject } from '../../../app/session';

/** Null while there is no schedule, or what is typed is not yet one. */
export function useTiming({ schedule, timezone }: TaskDefinition): Timing | null {
  const project = useProject();
  return useMemo(() => {
    const spec = scheduleSpecSchema.safeParse(schedule).data;
    const zone = zoneSchema.safeParse(timezone ?? project.timezone).data;
    return spec && zone ? { schedule: spec, timezone: zone } : null;
  }, [schedule, timezone, project.timezone]);
}

/** Up to `count` slots after `time`, within the effective dates. */
export function slotsAfter(schedule: Schedule, time: number, count: number): Slot[] {
  const slots: Slot[] = [];
  let slot = schedule.next(Math.max(time, schedule.effectiveFrom - 1));
  while (slot && slots.length < count && schedule.isEffective(slot)) {
    slots.push(slot);
    slot = schedule.next(slot.planTime);
  }
  return slots;
}
