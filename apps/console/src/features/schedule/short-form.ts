import { scheduleSpecSchema } from '@daywheel/core/definition/schedule-spec';
import { cronOfForm, formOfSchedule, type ScheduleForm } from '@daywheel/core/schedule/cron-form';
import { WEEKDAYS } from '@daywheel/core/schedule/forms';
import { SCHEDULE_FORMS, type ScheduleSpec } from '@daywheel/core/schedule/pattern';
import { formatTimeOfDay, parseTimeOfDay } from '@daywheel/core/time/time-of-day';

/** It ends with the last slot's hour, so that starting a few minutes later does not lose that slot. */
export function editableForm(spec: ScheduleSpec): ScheduleForm | null {
  const form = formOfSchedule(spec);
  if (!form || form.times.kind === 'once') return form;
  const { to } = form.times;
  const endOfHour = `${to.slice(0, 2)}:59`;
  return { ...form, times: { ...form.times, to: to > endOfHour ? to : endOfHour } };
}

/** A short form where there is one, since its session time is the start of the day or hour, unlike a cron's. */
export function specOfForm(form: ScheduleForm): ScheduleSpec {
  const { days, times } = form;
  const cron = cronOfForm(form);
  const time = formatTimeOfDay(parseTimeOfDay(times.kind === 'once' ? times.at : times.from));
  if (times.kind === 'hours' && cron.endsWith(' * * * *')) return { hourly: time.slice(3) };
  if (times.kind !== 'once') return { cron };
  if (days.kind === 'all') return { daily: time };
  const names =
    days.kind === 'dates' ? days.dates : days.weekdays.map((weekday) => WEEKDAYS[weekday]?.slice(0, 3));
  if (names.length > 1) return { cron };
  return { [days.kind === 'dates' ? 'monthly' : 'weekly']: `${names[0]},${time}` };
}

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
