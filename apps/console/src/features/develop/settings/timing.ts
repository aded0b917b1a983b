import { workingDaysOf } from '@daywheel/core/calendar/working-days';
import { scheduleSpecSchema } from '@daywheel/core/definition/schedule-spec';
import { type EffectiveMode, type TaskDefinition, zoneSchema } from '@daywheel/core/definition/task';
import { ownSchedule, Schedule, type Slot, type Timing, timingOf } from '@daywheel/core/schedule/schedule';
import { nextMidnight } from '@daywheel/core/time/zone';
import { useMemo } from 'react';
import { useApiQuery } from '../../../api/hooks';
import { useProject } from '../../../session';
import { useDraft } from '../draft';

/** Null while there is no schedule, or what is typed is not yet one. */
export function useTiming({ schedule, timezone }: TaskDefinition, otherProject?: string): Timing | null {
  const project = useProject();
  const name = ownSchedule(schedule)?.calendar;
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

/** The draft's own timing. One that follows its upstreams has the published one, while those are the same. */
export function useDraftTiming(): Timing | null {
  const { task, definition } = useDraft();
  const isFollowed =
    definition.schedule === 'upstream' &&
    task.followsUpstream &&
    JSON.stringify(definition.depends_on) === JSON.stringify(task.definition?.depends_on);
  return useTiming(
    isFollowed ? { schedule: task.schedule ?? undefined, timezone: task.timezone } : definition,
  );
}

interface Published {
  timing: Timing | null;
  scheduledFrom: string | null;
}

/** When a timing in the editor begins to give slots: as it was published, or else if it were published now. */
export function takesEffectAt(
  timing: Timing,
  mode: EffectiveMode,
  published: Published,
  now: number,
): number {
  const isPublished = published.timing && Schedule.of(published.timing).key === Schedule.of(timing).key;
  if (isPublished && published.scheduledFrom) return Date.parse(published.scheduledFrom);
  return mode === 'immediate' ? now : nextMidnight(now, timing.timezone);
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
