import { HOUR, MINUTE, SECOND } from '../time/duration';
import { BASELINE_DAYS, MAX_TREND_DAYS, type TrendDay } from './days';
import { comparableUntil, hasRisen, type Levels, levelsOf, median, type Threshold } from './levels';
import { findStep, findTroubleStep } from './steps';

export const MAX_TRENDS_AT_ONCE = 100;

export const RANKINGS = ['duration', 'failures', 'queued', 'deadlines'] as const;
export type Ranking = (typeof RANKINGS)[number];

export type Shift =
  | { kind: 'gradual' }
  /** The versions are the ids of those that ran on either side of it. */
  | { kind: 'step'; day: number; versionBefore: number; versionAfter: number };

/** Why a task has its place. Levels are milliseconds, or for failures a share of the runs. */
export interface Verdict {
  now: number | null;
  before: number | null;
  /** Null if it has not got worse. */
  shift: Shift | null;
  /** Until a margin that shrinks gradually is used up, at its rate so far. */
  daysLeft: number | null;
  /** What its chart shows: the days of the baseline, and those since. */
  days: TrendDay[];
}

/** A measure over one task's days. `first` is the place of the period's first day among them. */
interface Judge {
  days: TrendDay[];
  /** The highest comes first. Null leaves the task out. */
  score(first: number): number | null;
  verdict(first: number): Verdict;
}

const SLOWER: Threshold = { span: SECOND, share: 0.2 };
const TIGHTER: Threshold = { span: MINUTE, share: 0.1 };
/** So that one failure of a new task does not outrank a task that fails every week. */
const RUNS_IN_CREDIT = 10;

function stepAt(days: TrendDay[], at: number, versionAfter = days[at]!.version): Shift {
  return { kind: 'step', day: days[at]!.day, versionBefore: days[at - 1]!.version, versionAfter };
}

function levelVerdict(days: TrendDay[], values: number[], first: number, least: Threshold): Verdict {
  const levels = levelsOf(values, first);
  const { now, baseline } = levels;
  const from = baseline?.from ?? first;
  const verdict = {
    now,
    before: baseline?.level ?? null,
    shift: null,
    daysLeft: null,
    days: days.slice(from),
  };
  if (!baseline || !hasRisen(values, levels, least)) return verdict;
  const versions = verdict.days.map(({ version }) => version);
  const at = findStep(values.slice(from), versions, baseline.level, now);
  return { ...verdict, shift: at === null ? { kind: 'gradual' } : stepAt(verdict.days, at) };
}

function byDuration(all: TrendDay[]): Judge {
  const days = all.filter(({ duration }) => duration !== null);
  const values = days.map(({ duration }) => duration!);
  return {
    days,
    score(first) {
      const levels = levelsOf(values, first);
      return hasRisen(values, levels, SLOWER) ? levels.now - levels.baseline!.level : null;
    },
    verdict: (first) => levelVerdict(days, values, first, SLOWER),
  };
}

function byQueued(all: TrendDay[]): Judge {
  const days = all.filter(({ queued }) => queued !== null);
  const values = days.map(({ queued }) => queued!);
  return {
    days,
    score(first) {
      const { now } = levelsOf(values, first);
      // Of fewer than three days, one outlier would be the median.
      return now >= SECOND && days.length - first >= 3 ? now : null;
    },
    verdict: (first) => levelVerdict(days, values, first, SLOWER),
  };
}

function troubledShare(days: TrendDay[], credit = 0): number {
  let [troubled, runs] = [0, credit];
  for (const day of days) {
    troubled += day.troubled;
    runs += day.runs;
  }
  return troubled / runs;
}

function byFailures(all: TrendDay[]): Judge {
  const days = all.filter(({ runs }) => runs > 0);
  return {
    days,
    score: (first) => troubledShare(days.slice(first), RUNS_IN_CREDIT) || null,
    verdict(first) {
      const from = Math.max(first - BASELINE_DAYS, 0);
      const shown = days.slice(from);
      const at = findTroubleStep(shown);
      return {
        now: troubledShare(days.slice(first)),
        before: from < first ? troubledShare(days.slice(from, first)) : null,
        shift: at === null ? null : stepAt(shown, at, shown[at]!.troubledVersion),
        daysLeft: null,
        days: shown,
      };
    },
  };
}

/** Those that are usually missed come first, then those that shrink, by the share lost, and then the tightest. */
function byDeadlines(all: TrendDay[]): Judge {
  const days = all.filter(({ margin, missed }) => margin !== null || missed > 0);
  const met = days.filter(({ margin }) => margin !== null);
  // Lateness, so that more is worse.
  const values = met.map(({ margin }) => -margin!);
  const firstMet = (first: number): number => met.findIndex(({ day }) => day >= days[first]!.day);
  const squash = (amount: number): number => amount / (1 + amount);
  const levelsFrom = (at: number): Levels | null => (at < 0 ? null : levelsOf(values, at));
  return {
    days,
    score(first) {
      const levels = levelsFrom(firstMet(first));
      const missedShare = median(
        days
          .slice(first)
          .slice(-5)
          .map(({ missed }) => Math.sign(missed)),
      );
      if (!levels || levels.now > 0 || missedShare === 1)
        return 3 + squash(Math.max(levels?.now ?? 0, 0) / HOUR);
      if (hasRisen(values, levels, TIGHTER)) return 2 - levels.now / levels.baseline!.level;
      return 1 - squash(-levels.now / HOUR);
    },
    verdict(first) {
      const at = firstMet(first);
      if (at < 0) return { now: null, before: null, shift: null, daysLeft: null, days: days.slice(first) };
      const late = levelVerdict(met, values, at, TIGHTER);
      const [now, before] = [0 - late.now!, late.before === null ? null : 0 - late.before];
      const shownFrom = Math.min(late.days[0]!.day, days[first]!.day);
      const verdict = { ...late, now, before, days: days.filter(({ day }) => day >= shownFrom) };
      if (late.shift?.kind !== 'gradual' || now <= 0) return verdict;
      const { from, to } = levelsOf(values, at).baseline!;
      const elapsed = met.at(-3)!.day - median(met.slice(from, to).map(({ day }) => day));
      return { ...verdict, daysLeft: Math.round((now * elapsed) / (before! - now)) };
    },
  };
}

const JUDGES: Record<Ranking, (days: TrendDay[]) => Judge> = {
  duration: byDuration,
  failures: byFailures,
  queued: byQueued,
  deadlines: byDeadlines,
};

/**
 * A task's score for a period that starts `MAX_TREND_DAYS` before today, and for each later start while it has days.
 * A score depends on the start alone, so these hold until the task runs again.
 */
export function scoresOf(ranking: Ranking, all: TrendDay[], today: number): (number | null)[] {
  const judge = JUDGES[ranking](all);
  const scores: (number | null)[] = [];
  for (const [first, { day }] of judge.days.entries()) {
    const starts = day - (today - MAX_TREND_DAYS) + 1 - scores.length;
    if (starts > 0) scores.push(...Array<number | null>(starts).fill(judge.score(first)));
  }
  return scores;
}

/** Null if the task has no day of that measure from `start` on. */
export function verdictOf(ranking: Ranking, all: TrendDay[], start: number): Verdict | null {
  const judge = JUDGES[ranking](all);
  const first = judge.days.findIndex(({ day }) => day >= start);
  return first < 0 ? null : judge.verdict(first);
}

/** The latest starts of a period in which the task has run at all, and often enough to compare its durations. */
export function reachOf(all: TrendDay[]): { ranUntil: number | null; comparableUntil: number | null } {
  return {
    ranUntil: all.findLast(({ runs }) => runs > 0)?.day ?? null,
    comparableUntil: comparableUntil(byDuration(all).days.map(({ day }) => day)),
  };
}
