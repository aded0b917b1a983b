import type { PoolTrend, PoolTrends, TaskTrend, TaskTrends } from '@daywheel/core/api/trends';
import {
  chartRange,
  formatHour,
  formatLoad,
  formatShare,
  formatSignedSpan,
} from '@daywheel/core/api/trend-text';
import { revisionText } from '@daywheel/core/api/review-text';
import { DAY, parseDuration } from '@daywheel/core/time/duration';
import { MAX_TREND_DAYS } from '@daywheel/core/trends/days';
import { MAX_TRENDS_AT_ONCE, type Ranking, RANKINGS } from '@daywheel/core/trends/rankings';
import { type Command, InvalidArgumentError } from 'commander';
import { clientCommand, type ClientFlags, positiveNumber, someOf } from '../client/command';
import { connect } from '../client/connect';
import { type Columns, print, printJson, printList } from '../client/print';
import { help } from '../help';
import { say, t } from '../language';

const SECTIONS = [...RANKINGS, 'pools'] as const;

interface Flags extends ClientFlags {
  since?: number;
  by?: (typeof SECTIONS)[number][];
  limit: number;
}

export function registerTrends(program: Command): void {
  clientCommand(
    program,
    'slower',
    help(
      "rank tasks that are getting slower, failing or queueing; show deadlines' margins and pools' load",
      '列出变慢、失败或排队最多的任务，以及承诺时间的余量和资源组的负载',
    ),
  )
    .option(
      '--since <days>',
      help('the period, up to 90d (default: 30d)', '时间范围，最长 90d（默认：30d）'),
      daysOf,
    )
    .option(
      '--by <sections>',
      help(`only these: ${SECTIONS.join(', ')}`, `只看这些部分：${SECTIONS.join('、')}`),
      someOf(SECTIONS),
    )
    .option(
      '--limit <n>',
      help('how many tasks in each ranking', '每个排行列出多少个任务'),
      positiveNumber,
      10,
    )
    .action(slower);
}

function daysOf(text: string): number {
  // The parser's own advice on a bare number would suggest seconds and minutes.
  const days = /^\d+$/.test(text) ? NaN : parseDuration(text) / DAY;
  if (Number.isInteger(days) && days >= 1 && days <= MAX_TREND_DAYS) return days;
  throw new InvalidArgumentError(t('trend_period_expected', { most: MAX_TREND_DAYS }));
}

const BARS = '▁▂▃▄▅▆▇█';
const CHART_WIDTH = 24;

/** A long history has several days to a bar. Without a range, it runs from zero to the highest bar. */
function sparkline(values: number[], range?: [number, number]): string {
  const size = Math.ceil(values.length / CHART_WIDTH);
  const bars = Array.from({ length: Math.ceil(values.length / size) }, (_, at) => {
    const some = values.slice(at * size, (at + 1) * size);
    return some.reduce((sum, value) => sum + value) / some.length;
  });
  const [low, high] = range ?? [0, Math.max(...bars)];
  const shareOf = (value: number): number => Math.min(Math.max((value - low) / (high - low || 1), 0), 1);
  return bars.map((value) => BARS[Math.round(shareOf(value) * (BARS.length - 1))]).join('');
}

function chartOf(by: Ranking, trend: TaskTrend): string {
  const values = trend.days.flatMap(({ value }) => value ?? []);
  return sparkline(values, by === 'failures' ? undefined : chartRange(values, trend));
}

const spanOf = (span: number | null): string | null => (span === null ? null : formatSignedSpan(span));
const percentOf = (share: number | null): string | null => (share === null ? null : formatShare(share));

function noteOn({ change, daysLeft }: TaskTrend): string | null {
  if (!change) return null;
  const { date, publish } = change;
  if (date === null)
    return daysLeft === null ? t('trend_gradual') : t('trend_margin_runs_out', { days: daysLeft });
  if (!publish) return t('trend_step_unexplained', { date });
  const { version, previous, at, by, revision } = publish;
  const step = t('trend_step_at_publish', {
    date,
    version,
    previous,
    by,
    at: at.slice(0, 16).replace('T', ' '),
  });
  return revision ? `${step} · ${say(revisionText(revision))}` : step;
}

const LEVELS: Columns<TaskTrend> = { before: ({ before }) => spanOf(before), now: ({ now }) => spanOf(now) };

const FIGURES: Record<Ranking, Columns<TaskTrend>> = {
  duration: { ...LEVELS, longer: ({ now, before }) => `+${spanOf(now! - before!)}` },
  failures: {
    runs: ({ runs }) => runs,
    failed: ({ failed }) => failed,
    reruns: ({ reruns }) => reruns,
    before: ({ before }) => percentOf(before),
    now: ({ now }) => percentOf(now),
  },
  queued: LEVELS,
  deadlines: { ...LEVELS, missed: ({ missed }) => missed },
};

function printRanking(by: Ranking, { items, total, from, compared, tooFewRuns }: TaskTrends): void {
  print(t(`trend_title_${by}`, { from }));
  if (by === 'duration' && compared === 0) return print(t('trend_no_history'));
  if (items.length === 0) print(t(`trend_none_${by}`));
  else {
    printList(items, {
      task: ({ task }) => task,
      ...FIGURES[by],
      'by day': (trend) => chartOf(by, trend),
      note: noteOn,
    });
  }
  if (total > items.length) print(t('trend_more', { count: total - items.length }));
  if (by === 'duration') print(t('trend_coverage', { compared, tooFewRuns }));
}

const peakOf = ({ hours }: PoolTrend): PoolTrend['hours'][number] =>
  hours.reduce((most, hour) => (hour.running > most.running ? hour : most));

function printPools({ items, from }: PoolTrends): void {
  print(t('trend_title_pools', { from }));
  if (items.length === 0) return print(t('trend_none_pools'));
  printList(items, {
    pool: ({ pool }) => pool,
    'by hour': ({ hours }) => sparkline(hours.map(({ running }) => running)),
    'busiest hour': (pool) => formatHour(peakOf(pool).hour),
    running: (pool) => formatLoad(peakOf(pool).running),
    queued: (pool) => formatLoad(peakOf(pool).queued),
    slots: ({ capacity }) => capacity,
  });
}

async function readRanking(flags: Flags, by: Ranking): Promise<TaskTrends> {
  const pageAt = (offset: number): Promise<TaskTrends> =>
    connect(flags).call('GET /projects/:project/trends/tasks', {
      params: { project: flags.project },
      query: { by, days: flags.since, offset, limit: Math.min(flags.limit - offset, MAX_TRENDS_AT_ONCE) },
    });
  const first = await pageAt(0);
  for (
    let offset = MAX_TRENDS_AT_ONCE;
    offset < Math.min(flags.limit, first.total);
    offset += MAX_TRENDS_AT_ONCE
  )
    first.items.push(...(await pageAt(offset)).items);
  return first;
}

async function slower(flags: Flags): Promise<void> {
  const all: object[] = [];
  let isPartial = false;
  for (const [at, by] of [...new Set(flags.by ?? SECTIONS)].entries()) {
    if (at > 0 && !flags.json) print('');
    if (by === 'pools') {
      const pools = await connect(flags).call('GET /projects/:project/trends/pools', {
        params: { project: flags.project },
        query: { days: flags.since },
      });
      isPartial ||= pools.isPartial;
      all.push(...pools.items.map((item) => ({ by, ...item })));
      if (!flags.json) printPools(pools);
    } else {
      const ranking = await readRanking(flags, by);
      isPartial ||= ranking.unread > 0;
      all.push(...ranking.items.map((item) => ({ by, ...item })));
      if (!flags.json) printRanking(by, ranking);
    }
  }
  if (flags.json) printJson(all);
  if (isPartial) console.error(t('trend_partial'));
}
