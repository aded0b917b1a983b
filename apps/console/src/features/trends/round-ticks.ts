import { DAY, HOUR, MINUTE, SECOND } from '@daywheel/core/time/duration';

const SPANS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count * SECOND, count * MINUTE]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 5, 10, 30, 100].map((count) => count * DAY),
].sort((a, b) => a - b);
const SHARES = [0.0001, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5];

/** A few round values that take in zero and the range. The chart's own would be such as 16m 40s. */
export function roundTicks(low: number, high: number, unit: 'span' | 'share'): number[] {
  const steps = unit === 'span' ? SPANS : SHARES;
  const [from, to] = [Math.min(low, 0), Math.max(high, 0)];
  const step = steps.find((size) => Math.ceil(to / size) - Math.floor(from / size) <= 3) ?? steps.at(-1)!;
  const first = Math.floor(from / step);
  return Array.from(
    { length: Math.max(Math.ceil(to / step) - first, 1) + 1 },
    (_, at) => (first + at) * step,
  );
}
