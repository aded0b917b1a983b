import { type Message, msg } from '../messages/message';
import { shortWeekday } from './forms';

// What to write in place of another scheduler's syntax. Each pattern reads a respelt cron.

const ADVICE: [pattern: RegExp, advice: Message][] = [
  [/^(cron_)?tz=/, msg('cron_has_zone')],
  [/^(rate\(|@every)/, msg('cron_is_interval')],
  [/^(@once|@reboot|@continuous|none)$/, msg('cron_is_on_demand')],
  [/(^|[ ,])h($|[ ,/(])/, msg('cron_has_hash')],
  [/\b(l|\d+)w\b/, msg('cron_has_w')],
  [/L-\d/, msg('cron_last_with_offset')],
  [/^(\S+ ){4,5}l\d/, msg('cron_last_weekday')],
  [/^(\S+ ){3,4}\S*[*?] L( \S+)?$/, msg('cron_quartz_last')],
];

export function adviceOn(cron: string): Message | undefined {
  return ADVICE.find(([pattern]) => pattern.test(cron))?.[1] ?? adviceOnAws(cron);
}

/** An AWS cron also has six fields, but has no second and ends with the year. It is recognised by its single `?`. */
export function adviceOnAws(cron: string): Message | undefined {
  const fields = cron.replace(/^cron\( ?(.*?) ?\)$/, '$1').split(' ');
  const [, , dates, , weekdays = '', year] = fields;
  if (fields.length !== 6 || (dates !== '?' && weekdays !== '?')) return undefined;
  const ours = [...fields.slice(0, 4), withWeekdayNames(weekdays, 1)].join(' ').replaceAll('?', '*');
  return msg('cron_from_aws', { cron: year === '*' ? ours : `0 ${ours} ${year}` });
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
