import { scheduleSpecSchema } from '@daywheel/core/definition/schedule-spec';
import { SCHEDULE_FORMS, type ScheduleSpec } from '@daywheel/core/schedule/pattern';

/** When a schedule fires, whatever may be wrong with its other settings. Undefined if that part is not valid. */
export function firingOf(spec: ScheduleSpec = {}): ScheduleSpec | undefined {
  const keys = [...SCHEDULE_FORMS, 'day_match'] as const;
  return scheduleSpecSchema.safeParse(Object.fromEntries(keys.map((key) => [key, spec[key]]))).data;
}

/** Changes when a schedule fires, and keeps its other settings. */
export function withFiring(spec: ScheduleSpec | undefined, firing: ScheduleSpec): ScheduleSpec {
  const kept = { ...spec };
  for (const form of SCHEDULE_FORMS) delete kept[form];
  return { ...firing, ...kept };
}
