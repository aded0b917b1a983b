import { formatSpan } from '../time/span';
import type { TaskTrend } from './trends';

// How the CLI and the console show the figures of Trends.

/** What a chart of spans takes in. One outlier runs off it, since the rest would otherwise be flat. */
export function chartRange(values: number[], { now, before }: TaskTrend): [number, number] {
  const sorted = values.toSorted((a, b) => a - b);
  const usual = [...sorted.slice(1, -1), now ?? 0, before ?? 0, 0];
  const [low, high] = [Math.min(...usual), Math.max(...usual)];
  const room = (high - low) / 2;
  return [
    Math.max(Math.min(sorted[0] ?? 0, 0), low - room),
    Math.min(Math.max(sorted.at(-1) ?? 0, 0), high + room),
  ];
}

/** A margin is negative when the deadline was missed. */
export function formatSignedSpan(span: number): string {
  return span < 0 ? `-${formatSpan(-span)}` : formatSpan(span);
}

const twoDigits = (value: number): number => (value < 10 ? Number(value.toPrecision(2)) : Math.round(value));

export function formatShare(share: number): string {
  return `${twoDigits(share * 100)}%`;
}

export function formatLoad(load: number): string {
  return twoDigits(load).toLocaleString('en', { maximumFractionDigits: 4 });
}

export function formatHour(hour: number): string {
  return `${String(hour).padStart(2, '0')}:00`;
}
