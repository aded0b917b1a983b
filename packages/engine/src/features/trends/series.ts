import type { TrendDay } from '@daywheel/core/trends/days';

/** A stored day is a list of these. Add to the end only. */
const FIELDS = [
  'day',
  'version',
  'runs',
  'failed',
  'reruns',
  'troubled',
  'troubledVersion',
  'duration',
  'queued',
  'margin',
  'missed',
] as const satisfies (keyof TrendDay)[];

export type StoredDays = (number | null)[][];

export function packDays(days: TrendDay[]): StoredDays {
  return days.map((day) => FIELDS.map((field) => day[field]));
}

export function unpackDays(stored: StoredDays | null): TrendDay[] {
  return (stored ?? []).map((values) => {
    const day: Partial<Record<keyof TrendDay, number | null>> = {};
    FIELDS.forEach((field, at) => (day[field] = values[at]));
    return day as TrendDay;
  });
}
