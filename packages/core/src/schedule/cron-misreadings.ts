import { type Message, msg, sentences } from '../messages/message';
import { Refusal } from '../refusal';
import { type Cron, parseCron } from './cron';
import { adviceOnAws, WEEKDAY_NUMBER, withWeekdayNames } from './cron-advice';
import { MAX_STEP } from './repeat';
import { weekdayField } from './write-cron';

/** Why a valid, respelt cron may fire at other times than its author meant, and what to write. */
export function misreadingOf(cron: string): Message | undefined {
  const fields = cron.split(' ');
  return [misplacedMark, quartzWeekdays, secondLast, overlongStep].map((find) => find(fields)).find(Boolean);
}

const minuteAt = (fields: string[]): number => (fields.length === 5 ? 0 : 1);

function validCron(fields: string[]): Cron | null {
  try {
    return parseCron(fields.join(' '));
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** A `?` belongs under date or weekday. Anywhere else, the fields are not in the order in which we read them. */
function misplacedMark(fields: string[]): Message | undefined {
  const [, hours, , months] = fields.slice(minuteAt(fields));
  if (hours !== '?' && months !== '?') return undefined;
  const advice = adviceOnAws(fields.join(' ')) ?? msg('cron_field_order');
  return msg('cron_misplaced_mark', { field: hours === '?' ? 'hour' : 'month', advice });
}

/** Quartz needs a `?` for the date when weekdays are chosen, and has no weekday 0. Spring has no year. */
function quartzWeekdays(fields: string[]): Message | undefined {
  const at = minuteAt(fields) + 4;
  const field = fields[at] ?? '';
  const hasZero = field.match(WEEKDAY_NUMBER)?.some((number) => Number(number) === 0);
  if ((fields[at - 2] !== '?' && fields.length < 7) || hasZero) return undefined;
  const named = (weekdays: string): string => {
    const days = validCron(['0 0 * *', weekdays])?.dayChoice;
    return days?.kind === 'weekdays' ? weekdayField(days.weekdays) : withWeekdayNames(weekdays, 0);
  };
  const [quartz, unix] = [named(withWeekdayNames(field, 1)), named(field)];
  if (quartz === unix) return undefined;
  return msg('cron_weekday_numbers', {
    quartz: fields.with(at, quartz).join(' '),
    unix: fields.with(at, unix).join(' '),
  });
}

/** Airflow puts the second last, so that its "0 9 * * * 0" would here be every hour of Sunday. */
function secondLast(fields: string[]): Message | undefined {
  const five = fields.slice(0, 5);
  if (fields.length !== 6 || fields[5] !== '0' || fields[2] !== '*' || fields[3] === '?' || !validCron(five))
    return undefined;
  return msg('cron_last_zero', { cron: five.join(' ') });
}

const STEPPED = [
  { unit: 'minutes', size: 60 },
  { unit: 'hours', size: 24 },
  { unit: 'days', size: 31 },
  { unit: 'months', size: 12 },
] as const;

/** A step starts again with each hour, day, month or year, so a longer one is never taken. */
function overlongStep(fields: string[]): Message | undefined {
  for (const [index, { unit, size }] of STEPPED.entries()) {
    const step = Number(/\/(\d+)/.exec(fields[minuteAt(fields) + index] ?? '')?.[1]);
    if (!(step > size)) continue;
    const cure =
      unit === 'minutes' && step <= MAX_STEP.minutes
        ? msg('cron_use_every', { step })
        : msg('cron_name_times');
    return sentences(msg('cron_step_too_long', { step, unit }), cure);
  }
  return undefined;
}
