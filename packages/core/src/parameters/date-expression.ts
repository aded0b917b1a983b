import dayjs from 'dayjs';
import utc from 'dayjs/plugin/utc.js';
import { Refusal } from '../refusal';
import { DAY, HOUR, MINUTE, SECOND } from '../time/duration';
import { fromWallClock, toWallClock } from '../time/zone';

dayjs.extend(utc);

/** Java's letters, as data platforms use them, with those of dayjs. */
const TOKENS = new Map(
  Object.entries({ yyyy: 'YYYY', YYYY: 'YYYY', yy: 'YY', YY: 'YY', dd: 'DD', DD: 'DD', d: 'D', T: '[T]' }),
);
for (const same of ['MM', 'M', 'HH', 'H', 'mm', 'm', 'ss', 's', 'SSS']) TOKENS.set(same, same);

const ELAPSED: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR };
const CALENDAR = { d: 'day', w: 'week', mon: 'month', y: 'year' } as const;

const daysSinceMonday = (wall: dayjs.Dayjs): number => (wall.day() + 6) % 7;
const FUNCTIONS: Record<string, (wall: dayjs.Dayjs) => number> = {
  first_day_of_month: (wall) => wall.date(1).valueOf(),
  last_day_of_month: (wall) => wall.date(wall.daysInMonth()).valueOf(),
  first_day_of_week: (wall) => wall.valueOf() - daysSinceMonday(wall) * DAY,
  last_day_of_week: (wall) => wall.valueOf() + (6 - daysSinceMonday(wall)) * DAY,
};

const CALL = String.raw`(?:first|last)_day_of_\w+\([^()]*\)`;
const EXPRESSION = new RegExp(String.raw`\$\[([^[\]]*)\]|\$\{\s*(${CALL})\s*\}|^\s*(${CALL})\s*$`, 'g');

/** Replaces each `$[format, offsets]` and each call such as `first_day_of_month(format, offsets)`. */
export function expandDates(text: string, time: number, zone: string): string {
  return text.replace(EXPRESSION, (_, bracketed?: string, braced?: string, bare?: string) =>
    evaluate((bracketed ?? braced ?? bare ?? '').trim(), time, zone),
  );
}

function evaluate(expression: string, time: number, zone: string): string {
  const [, name, inner = expression] = /^(\w+)\((.*)\)$/.exec(expression) ?? [];
  if (name && !Object.hasOwn(FUNCTIONS, name)) {
    throw new Refusal(
      'invalid',
      `"${name}" is not a function. There are ${Object.keys(FUNCTIONS).join(', ')}.`,
    );
  }
  const [format = '', ...offsets] = inner
    .split(',')
    .map((part) => part.trim().replace(/^(['"])(.*)\1$/, '$2'));
  const shifted = offsets.reduce((moved, offset) => shift(moved, offset, zone), time);
  const wall = dayjs.utc(toWallClock(shifted, zone));
  return dayjs.utc(FUNCTIONS[name ?? '']?.(wall) ?? wall).format(toDayjsFormat(format));
}

function shift(time: number, offset: string, zone: string): number {
  const [, count, unit = ''] = /^([-+]?\d{1,6}) ?(s|m|h|d|w|mon|y)$/.exec(offset) ?? [];
  if (!count) {
    throw new Refusal(
      'invalid',
      `"${offset}" is not an offset. Write it like -1d, with s, m, h, d, w, mon or y.`,
    );
  }
  const size = ELAPSED[unit];
  const wall = dayjs.utc(toWallClock(time, zone));
  const moved = size
    ? wall.add(Number(count) * size)
    : wall.add(Number(count), CALENDAR[unit as keyof typeof CALENDAR]);
  if (!(moved.year() >= 1000 && moved.year() <= 9999))
    throw new Refusal('invalid', `"${offset}" reaches too far.`);
  return size ? time + Number(count) * size : fromWallClock(moved.valueOf(), zone);
}

function toDayjsFormat(format: string): string {
  const refuse = (cause: string): never => {
    throw new Refusal('invalid', `In the date format "${format}", ${cause}.`);
  };
  if (format === '') refuse('there is nothing to write; try yyyy-MM-dd');
  // Other schedulers read these forms differently, and taking them literally would give a wrong date.
  if (/[dDHms] ?[-+] ?\d[\d/*]*$|M ?[-+] ?\d$/.test(format))
    refuse('the offset must follow a comma: $[yyyyMMdd, -1d]');
  if (/[yY]\W?mm/.test(format)) refuse('mm means minutes; write MM for the month');
  if (/HH\W?MM/.test(format)) refuse('MM means the month; write mm for minutes');
  return format.replace(/'([^']*)'|([a-zA-Z])\2*/g, (token, quoted?: string) =>
    quoted === undefined
      ? (TOKENS.get(token) ??
        refuse(`"${token}" is unknown; use yyyy, MM, dd, HH, mm and ss, and 'quote' other letters`))
      : quoted && `[${quoted}]`,
  );
}
