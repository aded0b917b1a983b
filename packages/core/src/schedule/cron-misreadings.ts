import { Refusal } from '../refusal';
import { type Cron, parseCron } from './cron';
import { adviceOnAws, WEEKDAY_NUMBER, withWeekdayNames } from './cron-advice';
import { MAX_STEP } from './repeat';
import { weekdayField } from './write-cron';

/** Why a valid, respelt cron may fire at other times than its author meant, and what to write. */
export function misreadingOf(cron: string): string | undefined {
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
function misplacedMark(fields: string[]): string | undefined {
  const [, hours, , months] = fields.slice(minuteAt(fields));
  if (hours !== '?' && months !== '?') return undefined;
  const advice =
    adviceOnAws(fields.join(' ')) ??
    'the fields are minute, hour, date, month and weekday, and of six the first is the second';
  return `The ? stands for the ${hours === '?' ? 'hour' : 'month'} here: ${advice}.`;
}

/** Quartz needs a `?` for the date when weekdays are chosen, and has no weekday 0. Spring has no year. */
function quartzWeekdays(fields: string[]): string | undefined {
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
  return `Schedulers count weekdays differently, so name them. Write "${fields.with(at, quartz).join(' ')}" if this comes from Quartz, DolphinScheduler or xxl-job, and "${fields.with(at, unix).join(' ')}" if from Spring or Unix cron.`;
}

/** Airflow puts the second last, so that its "0 9 * * * 0" would here be every hour of Sunday. */
function secondLast(fields: string[]): string | undefined {
  const five = fields.slice(0, 5);
  if (fields.length !== 6 || fields[5] !== '0' || fields[2] !== '*' || fields[3] === '?' || !validCron(five))
    return undefined;
  return `The last 0 could be Airflow's second, or Sunday. Write "${five.join(' ')}" for the first, and "${five.join(' ')} sun" for the other.`;
}

const STEPPED = [
  { unit: 'minutes', size: 60, within: 'hour' },
  { unit: 'hours', size: 24, within: 'day' },
  { unit: 'days', size: 31, within: 'month' },
  { unit: 'months', size: 12, within: 'year' },
];

/** A step starts again with each hour, day, month or year, so a longer one is never taken. */
function overlongStep(fields: string[]): string | undefined {
  for (const [index, { unit, size, within }] of STEPPED.entries()) {
    const step = Number(/\/(\d+)/.exec(fields[minuteAt(fields) + index] ?? '')?.[1]);
    if (!(step > size)) continue;
    const cure =
      unit === 'minutes' && step <= MAX_STEP.minutes
        ? `Write every: { minutes: ${step} } in place of cron.`
        : 'Name the times or days that you mean.';
    return `A cron starts counting again each ${within}, so it cannot fire every ${step} ${unit}. ${cure}`;
  }
  return undefined;
}
