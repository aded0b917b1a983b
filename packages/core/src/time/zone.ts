import { LRUCache } from 'lru-cache';
import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import { dateOfDay, dayNumber, parseDate } from './date';
import { DAY, HOUR, MINUTE, SECOND } from './duration';
import { offsetAt, recentChange } from './offsets';
import { formatTimeOfDay, parseTimeOfDay } from './time-of-day';

/** What the zone's clocks show, as if it were a time in UTC. Calendar arithmetic is done in this form. */
export function toWallClock(time: number, zone: string): number {
  return time + offsetAt(time, zone);
}

/** A time that the clocks skip moves forward by the gap; one that they repeat takes its first occurrence. */
export function fromWallClock(wall: number, zone: string): number {
  const early = wall - offsetAt(wall - DAY, zone);
  if (toWallClock(early, zone) === wall) return early;
  const late = wall - offsetAt(wall + DAY, zone);
  return toWallClock(late, zone) === wall ? late : early;
}

export function localDay(time: number, zone: string): number {
  return Math.floor(toWallClock(time, zone) / DAY);
}

export function localDate(time: number, zone: string): string {
  return dateOfDay(localDay(time, zone));
}

export function atLocalTime(date: string, secondsOfDay: number, zone: string): number {
  return fromWallClock(dayNumber(date) * DAY + secondsOfDay * SECOND, zone);
}

export function startOfDay(date: string, zone: string): number {
  return atLocalTime(date, 0, zone);
}

export function nextMidnight(time: number, zone: string): number {
  return startOfDay(addDays(localDate(time, zone), 1), zone);
}

export function startOfHour(time: number, zone: string): number {
  return Math.max(endOfHour(time, zone) - HOUR, recentChange(time, zone));
}

export function endOfHour(time: number, zone: string): number {
  const offset = offsetAt(time, zone);
  return (Math.floor((time + offset) / HOUR) + 1) * HOUR - offset;
}

export function addDays(date: string, days: number): string {
  return dateOfDay(dayNumber(date) + days);
}

/** ISO 8601 with the zone's offset. Milliseconds are written only if there are any. */
export function formatTime(time: number, zone: string): string {
  const offset = Math.round(offsetAt(time, zone) / MINUTE) * MINUTE;
  const day = Math.floor((time + offset) / DAY);
  const sinceMidnight = Math.floor(time + offset - day * DAY);
  const fraction = sinceMidnight % SECOND === 0 ? '' : `.${String(sinceMidnight % SECOND).padStart(3, '0')}`;
  const wall = `${dateOfDay(day)}T${formatTimeOfDay(sinceMidnight / SECOND)}${fraction}`;
  return `${wall}${offset < 0 ? '-' : '+'}${formatTimeOfDay(Math.abs(offset) / SECOND).slice(0, 5)}`;
}

const TIME_PART = /[t ](\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)(\.\d{1,9})? ?(z|utc|([-+])(\d\d):?([0-5]\d)?)?$/i;

/** Reads a date with an optional time and offset. Without an offset, it is a time in `zone`. */
export function parseTime(text: string, zone: string): number {
  const typed = text.normalize('NFKC').trim();
  const match = TIME_PART.exec(typed);
  if (!match) return startOfDay(parseDate(typed), zone);
  const [, time = '', fraction = 0, offset, sign, hours = 0, minutes = 0] = match;
  const wall =
    dayNumber(parseDate(typed.slice(0, match.index))) * DAY +
    Math.round((parseTimeOfDay(time) + Number(fraction)) * SECOND);
  if (!offset) return fromWallClock(wall, zone);
  return wall - (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** The name under which Intl knows a zone, or '' if it does not. */
const knownZones = new LRUCache<string, string>({
  max: 1000,
  memoMethod: (timeZone) => {
    try {
      return new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone;
    } catch {
      return '';
    }
  },
});

/** Abbreviations are not zones: Intl would read CST as Chicago, where many mean China. */
function isZone(name: string): boolean {
  return (/^(utc|gmt)$/i.test(name) || /^[a-z][\w+/-]{3,}$/i.test(name)) && knownZones.memo(name) !== '';
}

/** A zone's name in its proper spelling, from `asia/shanghai` or `UTC+8`. */
export function parseZone(text: string): string {
  const [, sign, hours] = /^(?:utc|gmt)?([-+])(\d\d?)(?::?00)?$/i.exec(text.trim()) ?? [];
  // The Etc zones have their signs the other way round.
  const name = hours
    ? `Etc/GMT${sign === '+' ? '-' : '+'}${Number(hours)}`
    : text.trim().replaceAll(' ', '_');
  if (!isZone(name)) {
    throw new Refusal('invalid', msg('not_time_zone', { text }));
  }
  const known = knownZones.memo(name);
  return known.toLowerCase() === name.toLowerCase() ? known : name;
}

/** Only ever the default for a new project: no schedule depends on it. */
export function machineZone(): string {
  // It is undefined when TZ names no zone.
  const timeZone: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return timeZone && isZone(timeZone) ? timeZone : 'UTC';
}

export function formatOptionalTime(time: number | null, zone: string): string | null {
  return time === null ? null : formatTime(time, zone);
}
