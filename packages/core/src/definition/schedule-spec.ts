import type { z } from 'zod';
import { MAX_TEXT_LENGTH } from '../limits';
import { parseCron, respellCron } from '../schedule/cron';
import { respellDaily, respellHourly, respellMonthly, respellWeekly } from '../schedule/forms';
import { everFires, patternOf, SCHEDULE_FORMS, type ScheduleSpec } from '../schedule/pattern';
import { parseDate } from '../time/date';
import { choice, duration, exactlyOne, flag, integer, settings, spelt, text } from './fields';

const cron = text(MAX_TEXT_LENGTH, (typed) => {
  parseCron(typed);
  return respellCron(typed);
});

function checkSchedule(spec: ScheduleSpec, context: z.RefinementCtx): void {
  const report = (key: string, message: string): void =>
    context.addIssue({ code: 'custom', path: [key], message });
  if (spec.start && spec.end && spec.end < spec.start)
    report('end', `This is before the start, ${spec.start}.`);
  if (!spec.cron) return;
  if (parseCron(spec.cron).needsDayMatch && !spec.day_match) {
    report(
      'cron',
      'This restricts both the date and the weekday. Unix cron then fires when either fits, and Digdag only when both do. Add day_match: either, or day_match: both.',
    );
  } else if (!everFires(patternOf(spec))) {
    report('cron', 'This can never fire: no day fits its date, month and weekday.');
  }
}

export const scheduleSpecSchema: z.ZodType<ScheduleSpec> = settings(
  {
    hourly: spelt(respellHourly).optional().describe('Every hour at MM:SS'),
    daily: spelt(respellDaily).optional().describe('Every day at HH:MM:SS'),
    weekly: spelt(respellWeekly).optional().describe('A weekday and a time: Mon,07:00:00'),
    monthly: spelt(respellMonthly).optional().describe('A date, or L for the last, and a time: 1,07:00:00'),
    minutes_interval: integer(1, 1440).optional().describe('Every so many minutes, counted from midnight'),
    cron: cron.optional().describe('Five fields; six with a second first; seven with a year last'),
    day_match: choice(['both', 'either']).optional().describe('For a cron with both a date and a weekday'),
    start: spelt(parseDate).optional().describe('The first date with slots'),
    end: spelt(parseDate).optional().describe('The last date with slots'),
    skip_on_overtime: flag.optional().describe('Skip an instance while an earlier one is still under way'),
    skip_delayed_by: duration().optional().describe('Skip an instance that would start this much too late'),
  },
  { timezone: 'Put it beside schedule, or at the top of the file.' },
)
  .superRefine(exactlyOne(SCHEDULE_FORMS))
  .superRefine(checkSchedule);
