import { usualDuration } from '../forecast/duration';

/** The longest period, in days before today. */
export const MAX_TREND_DAYS = 90;
/** A task is compared with so many of its days before the period. */
export const BASELINE_DAYS = 14;

/** What counts of one instance. Spans are in milliseconds. */
export interface TrendRun {
  /** The id of the version that it first ran with. */
  version: number;
  /** Those that have ended. A virtual or an external instance has none. */
  attempts: number;
  /** An attempt failed, whatever became of the instance afterwards. */
  hasFailed: boolean;
  duration: number | null;
  queued: number | null;
  /** From its first success to its deadline. */
  margin: number | null;
  missedDeadline: boolean;
}

/** A task's runs of one day. */
export interface TrendDay {
  /** Days since 1970, in the project's zone. */
  day: number;
  /** That of the run whose duration is the median, so that the two change on the same day. */
  version: number;
  runs: number;
  failed: number;
  reruns: number;
  /** The runs that failed or were rerun. */
  troubled: number;
  /** That of the last of those, or else `version`. */
  troubledVersion: number;
  /** The median. */
  duration: number | null;
  /** The mean, since a median would hide the one hour in which a pool is full. */
  queued: number | null;
  /** The smallest. */
  margin: number | null;
  missed: number;
}

/** `runs` are in the order of their plan times, and there is at least one. */
export function summarizeDay(day: number, runs: TrendRun[]): TrendDay {
  const timed = runs.filter((run) => run.duration !== null).sort((a, b) => a.duration! - b.duration!);
  const { version } = timed[timed.length >> 1] ?? runs.at(-1)!;
  const troubled = runs.filter((run) => run.hasFailed || run.attempts > 1);
  const queued = runs.map((run) => run.queued).filter((span) => span !== null);
  const margins = runs.map((run) => run.margin).filter((span) => span !== null);
  return {
    day,
    version,
    runs: runs.filter((run) => run.attempts > 0).length,
    failed: troubled.filter((run) => run.hasFailed).length,
    reruns: troubled.reduce((sum, run) => sum + run.attempts - 1, 0),
    troubled: troubled.length,
    troubledVersion: troubled.at(-1)?.version ?? version,
    duration: usualDuration(timed.map((run) => run.duration!)),
    queued: queued.length > 0 ? Math.round(queued.reduce((sum, span) => sum + span) / queued.length) : null,
    margin: margins.length > 0 ? margins.reduce((least, span) => Math.min(least, span)) : null,
    missed: runs.filter((run) => run.missedDeadline).length,
  };
}

/** Sorts the days, and drops those that no period can need. */
export function daysToKeep(days: TrendDay[], today: number): TrendDay[] {
  const sorted = days.toSorted((a, b) => a.day - b.day);
  const earlier = sorted.filter(({ day }) => day < today - MAX_TREND_DAYS).length;
  return sorted.slice(Math.max(earlier - BASELINE_DAYS, 0));
}
