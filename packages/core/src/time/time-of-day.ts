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

/** `HH:MM:SS` */
export function formatTimeOfDay(secondsOfDay: number): string {
  return new Date(secondsOfDay * 1000).toISOString().slice(11, 19);
}
