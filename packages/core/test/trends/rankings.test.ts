import fc from 'fast-check';
import { MINUTE, SECOND } from '../../src/time/duration';
import {
  daysToKeep,
  MAX_TREND_DAYS,
  summarizeDay,
  type TrendDay,
  type TrendRun,
} from '../../src/trends/days';
import { type Ranking, reachOf, scoresOf, verdictOf } from '../../src/trends/rankings';

const TODAY = 20_000;
const RUN = {
  version: 1,
  attempts: 1,
  hasFailed: false,
  duration: null,
  queued: null,
  margin: null,
  missedDeadline: false,
};

/** One run on each of the last days, today being 0 days ago. */
function history(length: number, runOf: (ago: number) => Partial<TrendRun>, every = 1): TrendDay[] {
  return Array.from({ length }, (_, n) => (length - 1 - n) * every).map((ago) =>
    summarizeDay(TODAY - ago, [{ ...RUN, ...runOf(ago) }]),
  );
}
const taking = (minutes: (ago: number) => number, length = 60) =>
  history(length, (ago) => ({ duration: minutes(ago) * MINUTE }));
const score = (days: TrendDay[], by: Ranking = 'duration', since = 30) =>
  scoresOf(by, days, TODAY)[MAX_TREND_DAYS - since] ?? null;
const shift = (days: TrendDay[], by: Ranking = 'duration') => verdictOf(by, days, TODAY - 30)!.shift;

/** Histories of 60 factors around 1, which are log-normal. */
function noises(count: number, sigma: number): number[][] {
  const uniform = fc.noBias(fc.integer({ min: 1, max: 1e6 })).map((n) => n / 1e6);
  const factor = fc
    .tuple(uniform, uniform)
    .map(([a, b]) => Math.exp(sigma * Math.sqrt(-2 * Math.log(a)) * Math.cos(2 * Math.PI * b)));
  return fc.sample(fc.noBias(fc.array(factor, { minLength: 60, maxLength: 60 })), {
    seed: 20,
    numRuns: count,
  });
}

test.each<[string, TrendDay[]]>([
  ['one very slow run', taking((ago) => (ago === 0 ? 500 : 10))],
  ['two bad nights', taking((ago) => (ago < 2 ? 50 : 10))],
  ['20 ms that became 60 ms', history(60, (ago) => ({ duration: ago < 10 ? 60 : 20 }))],
  ['a tenth more', taking((ago) => (ago < 10 ? 660 : 600))],
  ['a new task', taking((ago) => (ago < 4 ? 50 : 1), 7)],
  ['a new task whose first runs had nothing to do', taking((ago) => (ago < 10 ? 50 : 1), 12)],
  ['a bad week that has passed', taking((ago) => (ago > 5 && ago < 13 ? 50 : 10))],
  ['a step well before the period', taking((ago) => (ago < 45 ? 50 : 10))],
  ['a task that became quicker', taking((ago) => (ago < 10 ? 5 : 10))],
  ...[0, 1, 2, 3, 4, 5, 6].map((shifted): [string, TrendDay[]] => [
    `three heavy days a week, shifted by ${shifted}`,
    taking((ago) => ((ago + shifted) % 7 < 3 ? 40 : 10)),
  ]),
])('%s is not ranked as slower', (_, days) => {
  expect(score(days)).toBeNull();
});

test('a step shows from its third day, with the versions on either side', () => {
  const days = history(60, (ago) =>
    ago < 3 ? { duration: 25 * MINUTE, version: 9 } : { duration: 10 * MINUTE },
  );
  expect(score(days)).toBe(15 * MINUTE);
  expect(shift(days)).toEqual({ kind: 'step', day: TODAY - 2, versionBefore: 1, versionAfter: 9 });
});

test('a creep shows, and is not blamed on a publish along the way', () => {
  const days = history(60, (ago) => ({ duration: (70 - ago) * MINUTE, version: 60 - ago }));
  expect(score(days)).toBe(35.5 * MINUTE);
  expect(shift(days)).toEqual({ kind: 'gradual' });
});

test('neither outliers before a step nor a smaller step hide it or move it', () => {
  const outliers = taking((ago) => ([40, 35, 14].includes(ago) ? 300 : ago < 12 ? 20 : 10));
  expect([score(outliers), shift(outliers)]).toMatchObject([10 * MINUTE, { day: TODAY - 11 }]);
  expect(shift(taking((ago) => (ago < 8 ? 30 : ago < 20 ? 18 : 10)))).toMatchObject({ day: TODAY - 7 });
});

test('a weekly task, and one that is younger than the period, are compared too', () => {
  expect(score(history(20, (ago) => ({ duration: ago < 20 ? 9 * MINUTE : MINUTE }), 7))).toBe(8 * MINUTE);
  expect(score(taking((ago) => (ago < 3 ? 3 : 1), 8))).toBe(2 * MINUTE);
});

test('noise alone seldom ranks a task, and hardly hides a step or a creep', () => {
  const share = (sigma: number, holds: (noise: number[]) => boolean) =>
    noises(300, sigma).filter(holds).length / 300;
  const isRanked = (noise: number[]) => score(taking((ago) => 10 * noise[ago])) !== null;
  const step = (noise: number[]) => shift(taking((ago) => (ago < 12 ? 20 : 10) * noise[ago]));
  const creep = (noise: number[]) => shift(taking((ago) => (25 - ago / 4) * noise[ago]));
  const shares = {
    calm: share(0.1, isRanked),
    wild: share(0.4, isRanked),
    step: share(0.1, (noise) => JSON.stringify(step(noise)).includes(`"day":${TODAY - 11}`)),
    creep: share(0.05, (noise) => creep(noise)?.kind === 'gradual'),
  };
  expect(shares.calm).toBeLessThan(0.01);
  expect(shares.wild).toBeLessThan(0.03);
  expect(shares.step).toBeGreaterThan(0.97);
  expect(shares.creep).toBeGreaterThan(0.97);
});

test('the stored scores agree with the verdict for every period, also once old days are dropped', () => {
  for (const noise of noises(10, 0.2)) {
    const days = history(60, (ago) => ({ duration: (ago < 20 ? 16 : 10) * MINUTE * noise[ago / 2] }), 2);
    const scores = scoresOf('duration', daysToKeep(days, TODAY), TODAY);
    const expected = scores.map((_, at) => {
      const start = TODAY - MAX_TREND_DAYS + at;
      const verdict = verdictOf('duration', days, start)!;
      expect(verdict.before !== null).toBe(start <= reachOf(days).comparableUntil!);
      return verdict.shift && verdict.now! - verdict.before!;
    });
    expect(scores).toEqual(expected);
  }
});

test('a task that fails often outranks a new one that has failed once, and a frequent one that seldom fails', () => {
  const weekly = history(60, (ago) => ({ hasFailed: ago % 7 === 0 }));
  const frequent = history(60, () => ({})).map((day) => ({ ...day, runs: 1440, troubled: 2 }));
  const others = [history(1, () => ({ hasFailed: true })), frequent].map((days) => score(days, 'failures')!);
  expect(score(weekly, 'failures')).toBeGreaterThan(Math.max(...others));
  expect([
    shift(weekly, 'failures'),
    score(
      history(60, () => ({})),
      'failures',
    ),
  ]).toEqual([null, null]);
});

test('failures that begin a day after a publish are put down to it, and one bad day is no change', () => {
  const flaky = history(60, (ago) => ({
    version: ago < 12 ? 2 : 1,
    attempts: ago < 11 && ago % 3 !== 2 ? 2 : 1,
  }));
  expect(shift(flaky, 'failures')).toEqual({
    kind: 'step',
    day: TODAY - 11,
    versionBefore: 1,
    versionAfter: 2,
  });
  const outage = history(60, () => ({})).map((day) => ({
    ...day,
    runs: 24,
    troubled: day.day === TODAY - 9 ? 24 : 0,
  }));
  expect(shift(outage, 'failures')).toBeNull();
});

test('time queued is ranked by what is usual now', () => {
  expect(
    score(
      history(60, (ago) => ({ queued: ago === 1 ? 60 * MINUTE : 20 })),
      'queued',
    ),
  ).toBeNull();
  expect(
    score(
      history(60, () => ({ queued: 30 * SECOND })),
      'queued',
    ),
  ).toBe(30 * SECOND);
});

test('deadlines that are missed come first, then those that shrink, then the tightest', () => {
  const margins = (minutes: (ago: number) => number) =>
    history(60, (ago) => ({ margin: minutes(ago) * MINUTE, missedDeadline: minutes(ago) < 0 }));
  const shrinking = margins((ago) => 40 + 2 * ago);
  const inOrder = [
    margins(() => -5),
    history(60, (ago) => (ago < 5 ? { missedDeadline: true } : { margin: 60 * MINUTE })),
    shrinking,
    margins((ago) => 400 + 2 * ago),
    margins((ago) => (ago === 0 ? -90 : 5)),
    margins(() => 600),
  ].map((days) => score(days, 'deadlines')!);
  expect(inOrder).toEqual(inOrder.toSorted((a, b) => b - a));
  expect(verdictOf('deadlines', shrinking, TODAY - 30)).toMatchObject({ now: 44 * MINUTE, daysLeft: 22 });
});
