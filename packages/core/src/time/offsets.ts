import { LRUCache } from 'lru-cache';
import { DAY, SECOND } from './duration';

/** A zone's offsets from UTC within one UTC day. No zone changes twice in a day. */
interface DayOffsets {
  before: number;
  after: number;
  changeAt: number;
}

// Asking Intl takes microseconds, and generation asks millions of times.
const zones = new LRUCache<string, LRUCache<number, DayOffsets>>({
  max: 1000,
  memoMethod: (timeZone) => {
    const format = offsetFormat(timeZone);
    return new LRUCache({ max: 1000, memoMethod: (day) => readDay(format, day) });
  },
});

export function offsetFormat(timeZone: string): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
}

export function readOffset(format: Intl.DateTimeFormat, time: number): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([-+−])(\d+):(\d+)(?::(\d+))?/.exec(format.format(time)) ?? [];
  const size = (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * SECOND;
  return sign === '+' ? size : 0 - size;
}

function readDay(format: Intl.DateTimeFormat, day: number): DayOffsets {
  let low = day * DAY - 1;
  let high = low + DAY;
  const before = readOffset(format, low);
  const after = readOffset(format, high);
  if (before === after) return { before, after, changeAt: -Infinity };
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (readOffset(format, middle) === before) low = middle;
    else high = middle;
  }
  return { before, after, changeAt: high };
}

/** Most questions are about the same day as the one before, and the two caches cost a quarter of matching. */
let latest: { zone: string; day: number; offsets: DayOffsets } | undefined;

function offsetsAround(time: number, zone: string): DayOffsets {
  const day = Math.floor(time / DAY);
  if (latest?.day !== day || latest.zone !== zone)
    latest = { zone, day, offsets: zones.memo(zone).memo(day) };
  return latest.offsets;
}

/** Milliseconds by which the zone's clocks are ahead of UTC. */
export function offsetAt(time: number, zone: string): number {
  const { before, after, changeAt } = offsetsAround(time, zone);
  return time < changeAt ? before : after;
}

/** The moment at which the clocks last changed, if that was on the same UTC day; else -Infinity. */
export function recentChange(time: number, zone: string): number {
  const { changeAt } = offsetsAround(time, zone);
  return changeAt <= time ? changeAt : -Infinity;
}
