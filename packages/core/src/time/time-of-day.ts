import { msg } from '../messages/message';
import { Refusal } from '../refusal';

/** Seconds since midnight, from `07:00:00`, `7:00` or `7pm`. */
export function parseTimeOfDay(text: string): number {
  const typed = text.normalize('NFKC').trim().toLowerCase();
  const [, hours, minutes, seconds = '0', half] =
    /^(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?)? ?(am|pm)?$/.exec(typed) ?? [];
  const isValid = half ? Number(hours) >= 1 && Number(hours) <= 12 : minutes && Number(hours) < 24;
  if (!isValid) {
    throw new Refusal('invalid', msg('not_time_of_day', { text }));
  }
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  return hour * 3600 + Number(minutes ?? 0) * 60 + Number(seconds);
}

const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, '0'));

/** `HH:MM:SS`. Not through `Date`, which is several times slower, and an export writes millions of these. */
export function formatTimeOfDay(secondsOfDay: number): string {
  const minutes = Math.floor(secondsOfDay / 60);
  return `${TWO_DIGITS[Math.floor(minutes / 60) % 24]}:${TWO_DIGITS[minutes % 60]}:${TWO_DIGITS[Math.floor(secondsOfDay) % 60]}`;
}
