import { workingDaysOf } from '@daywheel/core/calendar/working-days';
import { scheduleSpecSchema } from '@daywheel/core/definition/schedule-spec';
import { type TaskDefinition, zoneSchema } from '@daywheel/core/definition/task';
import { type Schedule, type Slot, type Timing, timingOf } from '@daywheel/core/schedule/schedule';
import { useMemo } from 'react';
import { useApiQuery } from '../../../api/hooks';
import { useProject } from '../../../app/session';

/** Null while there is no schedule, or what is typed is not yet one. */
export function useTiming({ schedule, timezone }: TaskDefinition, otherProject?: string): Timing | null {
  const project = useProject();
  const name = schedule?.calendar;
  const calendar = useApiQuery(
    'GET /projects/:project/calendars/:calendar',
    { params: { project: otherProject ?? project.name, calendar: name ?? '' } },
    { enabled: name !== undefined, live: false },
  ).data;
  return useMemo(() => {
    const spec = scheduleSpecSchema.safeParse(schedule).data;
    const zone = zoneSchema.safeParse(timezone ?? project.timezone).data;
    if (!spec || !zone || (spec.calendar && !calendar)) return null;
    return timingOf(
      { schedule: spec },
      zone,
      calendar && new Map([[calendar.name, workingDaysOf(calendar)]]),
    );
  }, [schedule, timezone, project.timezone, calendar]);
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
