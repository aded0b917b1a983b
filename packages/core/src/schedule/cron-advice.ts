import { shortWeekday } from './forms';

// What to write in place of another scheduler's syntax. Each pattern reads a respelt cron.

const ADVICE: [pattern: RegExp, advice: string][] = [
  [/^(cron_)?tz=/, 'give the zone in the timezone setting'],
  [
    /^(rate\(|@every)/,
    'for a fixed interval, write every: { minutes: 5 } or every: { hours: 2 } in place of cron',
  ],
  [/^(@once|@reboot|@continuous|none)$/, 'a task that runs on demand has no schedule'],
  [/(^|[ ,])h($|[ ,/(])/, 'write a number in place of H, which only Jenkins chooses for you'],
  [/\b(l|\d+)w\b/, 'W is not supported; for the first or last working day, use calendar and working_day'],
  [/L-\d/, 'L cannot have an offset; to count working days from the end, use calendar and working_day'],
  [/^(\S+ ){4,5}l\d/, 'write the last Friday of the month as friL'],
  [/^(\S+ ){3,4}\S*[*?] L( \S+)?$/, "write sat for Quartz's L, or friL for the last Friday of the month"],
];

export function adviceOn(cron: string): string | undefined {
  return ADVICE.find(([pattern]) => pattern.test(cron))?.[1] ?? adviceOnAws(cron);
}

/** An AWS cron also has six fields, but has no second and ends with the year. It is recognised by its single `?`. */
export function adviceOnAws(cron: string): string | undefined {
  const fields = cron.replace(/^cron\( ?(.*?) ?\)$/, '$1').split(' ');
  const [, , dates, , weekdays = '', year] = fields;
  if (fields.length !== 6 || (dates !== '?' && weekdays !== '?')) return undefined;
  const ours = [...fields.slice(0, 4), withWeekdayNames(weekdays, 1)].join(' ').replaceAll('?', '*');
  return `this is AWS's form, with the year last; write "${year === '*' ? ours : `0 ${ours} ${year}`}", and mind that AWS counts in UTC by default`;
}

/** A number that stands for a weekday, and not for a step or for the week of the month. */
export const WEEKDAY_NUMBER = /(?<![/#\d])\d+/g;

/** `sunday` is the number that Sunday has. */
export function withWeekdayNames(field: string, sunday: 0 | 1): string {
  const nameOf = (number: string): string => shortWeekday((Number(number) - sunday) % 7).toLowerCase();
  // Where Sunday is 1, an open range ends with Saturday.
  const closed = sunday === 1 ? field.replace(/(^|,)(\w+)\//g, '$1$2-sat/') : field;
  return closed.replace(WEEKDAY_NUMBER, nameOf);
}
