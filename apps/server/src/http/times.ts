import { formatTime } from '@daywheel/core/time/zone';

export function formatOptionalTime(time: number | null, zone: string): string | null {
  return time === null ? null : formatTime(time, zone);
}
