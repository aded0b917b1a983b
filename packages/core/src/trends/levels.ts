import { BASELINE_DAYS } from './days';

/** The median of five days moves with the third, so two bad nights do not count. */
const RECENT_DAYS = 5;
const FEWEST_RECENT_DAYS = 3;
const FEWEST_BASELINE_DAYS = 5;
/** A task that is younger than the period is compared with its first days. */
const FIRST_DAYS = 7;
/** More than a week, so that no day of the week explains it. */
const LASTING_DAYS = 10;

export interface Levels {
  now: number;
  /** Null if there are too few days to compare. */
  baseline: Baseline | null;
}

export interface Baseline {
  level: number;
  /** The places of its first value, and of the one after its last. */
  from: number;
  to: number;
}

/** An insertion sort. Scoring a task sorts hundreds of short lists, on which the built-in one is far slower. */
function ascending(values: number[]): number[] {
  const sorted = values.slice();
  for (let next = 1; next < sorted.length; next++) {
    const value = sorted[next]!;
    let at = next;
    for (; at > 0 && sorted[at - 1]! > value; at--) sorted[at] = sorted[at - 1]!;
    sorted[at] = value;
  }
  return sorted;
}

const middleOf = (sorted: number[]): number =>
  (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;

export const median = (values: number[]): number => middleOf(ascending(values));

/** How far the values usually are from their median. */
export function scatterOf(values: number[]): number {
  const middle = median(values);
  return median(values.map((value) => Math.abs(value - middle)));
}

/** The latest day on which a period can start and still have enough of these days to compare. */
export function comparableUntil(days: number[]): number | null {
  if (days.length < FEWEST_BASELINE_DAYS + FEWEST_RECENT_DAYS) return null;
  return days.at(-FEWEST_RECENT_DAYS)!;
}

/** `values` has one for each day, and more is worse. The period begins with the one at `first`. */
export function levelsOf(values: number[], first: number): Levels {
  const inPeriod = values.length - first;
  const recent = Math.min(RECENT_DAYS, inPeriod, values.length - FEWEST_BASELINE_DAYS);
  if (recent < FEWEST_RECENT_DAYS)
    return { now: median(values.slice(-Math.min(RECENT_DAYS, inPeriod))), baseline: null };
  const to = Math.max(first, Math.min(FIRST_DAYS, values.length - recent));
  const from = Math.max(to - BASELINE_DAYS, 0);
  return {
    // Of fewer than five days, the median would move with the second.
    now: ascending(values.slice(-recent)).at(-FEWEST_RECENT_DAYS)!,
    baseline: { level: median(values.slice(from, to)), from, to },
  };
}

/** A rise counts only if it is at least this long, and this share of the earlier level. */
export interface Threshold {
  span: number;
  share: number;
}

/** Whether the rise is large enough to matter, and more than the measure's own ups and downs. */
export function hasRisen(values: number[], { now, baseline }: Levels, least: Threshold): boolean {
  if (!baseline) return false;
  const { level, from, to } = baseline;
  const rise = now - level;
  if (rise < least.span || rise < Math.abs(level) * least.share) return false;
  const earlier = values.slice(from, to);
  if (rise < 4 * scatterOf(earlier)) return false;
  // A weekly peak comes twice in the baseline, and a lone outlier once.
  if (rise >= 2 * (ascending(earlier).at(-2)! - level)) return true;
  const latest = values.slice(to).slice(-LASTING_DAYS);
  return latest.length === LASTING_DAYS && ascending(latest)[1]! > level + rise / 2;
}
