import type { DayTimeline } from '@daywheel/core/api/forecast';
import { DAY, HOUR, MINUTE, SECOND } from '@daywheel/core/time/duration';

const STEPS = [
  ...[1, 5, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];
const MOST_TICKS = 10;
/** A backlog that will take weeks must not squeeze the day itself out of sight. */
const LATEST = 2 * DAY;

export interface Scale {
  ticks: number[];
  /** From 0 to 100. */
  at: (time: number) => number;
  covers: (time: number) => boolean;
}

/** An axis from the first start to the last end or deadline, between round times. */
export function scaleOf(rows: DayTimeline['rows']): Scale {
  const bars = rows.flatMap((row) => row.bars);
  const first = Math.min(LATEST - HOUR, ...bars.map(({ start }) => start));
  const last = Math.min(LATEST, Math.max(...bars.map(({ end, deadline = end }) => Math.max(end, deadline))));
  const step = STEPS.find((size) => last - first <= size * MOST_TICKS) ?? DAY;
  const from = Math.floor(first / step) * step;
  const to = Math.floor(last / step + 1) * step;
  return {
    ticks: Array.from({ length: (to - from) / step }, (_, index) => from + index * step),
    at: (time) => Math.min(100, (100 * (time - from)) / (to - from)),
    covers: (time) => from <= time && time <= to,
  };
}
