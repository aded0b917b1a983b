import { chartRange, formatShare, formatSignedSpan } from '@daywheel/core/api/trend-text';
import type { TaskTrend } from '@daywheel/core/api/trends';
import { dateOfDay, dayNumber } from '@daywheel/core/time/date';
import type { Ranking } from '@daywheel/core/trends/rankings';
import type { ReactNode } from 'react';
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceArea,
  ReferenceLine,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { useFormatDate } from '../../i18n/dates';
import { TICK, TOOLTIP } from '../../ui/chart-look';
import { useMessages } from './messages';
import { roundTicks } from './round-ticks';

interface TrendChartProps {
  by: Ranking;
  trend: TaskTrend;
  from: string;
  to: string;
}

const STILL = { isAnimationActive: false };
const MARK = { fontSize: 11, fontWeight: 600 };

export default function TrendChart({ by, trend, from, to }: TrendChartProps): ReactNode {
  const t = useMessages();
  const formatDate = useFormatDate();
  const { task, before, change } = trend;
  const values = trend.days.flatMap(({ value }) => value ?? []);
  const ticks =
    by === 'failures'
      ? roundTicks(0, Math.max(...values), 'share')
      : roundTicks(...chartRange(values, trend), 'span');
  const points = trend.days.map(({ date, value, runs, failed, troubled, missed }) => ({
    day: dayNumber(date),
    value,
    failed: failed / runs,
    rerun: (troubled - failed) / runs,
    // A day with no success has no margin, and is marked on the deadline's line.
    missed: missed > 0 ? Math.max(Math.min(value ?? 0, 0), ticks[0]!) : null,
  }));
  const [start, today] = [dayNumber(from), dayNumber(to)];
  const first = Math.min(points[0]!.day, start);
  const format = by === 'failures' ? formatShare : formatSignedSpan;
  const dateOf = (day: number): string => formatDate(dateOfDay(day), { day: 'numeric', month: 'short' });
  const every = 7 * Math.ceil((today - first + 1) / 49);
  const marked = Array.from(
    { length: Math.floor((today - first) / every) + 1 },
    (_, at) => today - at * every,
  );

  return (
    <ComposedChart
      responsive
      width="100%"
      height="100%"
      data={points}
      margin={{ top: 16, right: 20 }}
      aria-label={t.chartOf(task)}
    >
      {first < start && (
        <ReferenceArea
          x2={start - 0.5}
          fill="var(--sunken)"
          fillOpacity={1}
          zIndex={-200}
          label={{ value: t.before, position: 'top', ...TICK }}
        />
      )}
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        dataKey="day"
        type="number"
        domain={[first - 0.5, today + 0.5]}
        ticks={marked.toReversed()}
        tickFormatter={dateOf}
        tick={TICK}
        tickLine={false}
        stroke="var(--strong-line)"
        height={20}
      />
      <YAxis
        domain={[ticks[0]!, ticks.at(-1)!]}
        allowDataOverflow
        ticks={ticks}
        interval={0}
        tickFormatter={(value: number) => (value === 0 ? '0' : format(value).replace('.0s', 's'))}
        tick={TICK}
        tickLine={false}
        axisLine={false}
        width={56}
      />
      <Tooltip
        {...TOOLTIP}
        {...STILL}
        cursor={{ stroke: 'var(--strong-line)' }}
        wrapperStyle={{ zIndex: 1 }}
        labelFormatter={(day) => dateOf(Number(day))}
        formatter={(value) => format(Number(value))}
      />
      {by === 'failures' ? (
        <>
          <Bar
            {...STILL}
            dataKey="failed"
            name={t.failed}
            stackId="runs"
            fill="var(--failed-fill)"
            maxBarSize={12}
          />
          <Bar
            {...STILL}
            dataKey="rerun"
            name={t.rerunOnly}
            stackId="runs"
            fill="var(--retrying-fill)"
            maxBarSize={12}
          />
        </>
      ) : (
        <>
          {before !== null && <ReferenceLine y={before} stroke="var(--muted)" strokeDasharray="4 4" />}
          <Line
            {...STILL}
            dataKey="value"
            name={t.value[by]}
            stroke={by === 'queued' ? 'var(--queued-fill)' : 'var(--running-fill)'}
            strokeWidth={2}
            dot={points.length < 20 && { r: 2, fill: 'var(--surface)' }}
          />
        </>
      )}
      {by === 'deadlines' && (
        <>
          <ReferenceLine
            y={0}
            stroke="var(--failed-fill)"
            label={{ value: t.deadline, position: 'insideBottomLeft', fill: 'var(--failed)', ...MARK }}
          />
          <Line
            {...STILL}
            dataKey="missed"
            name={t.missedDay}
            tooltipType="none"
            stroke="none"
            activeDot={false}
            dot={{ r: 3.5, fill: 'var(--failed-fill)', clipDot: false }}
          />
        </>
      )}
      {change?.date && (
        <ReferenceLine
          x={dayNumber(change.date) - 0.5}
          stroke="var(--retrying-fill)"
          strokeWidth={1.5}
          label={{
            value: change.publish ? `v${change.publish.version}` : dateOf(dayNumber(change.date)),
            position: 'top',
            fill: 'var(--retrying)',
            ...MARK,
          }}
        />
      )}
    </ComposedChart>
  );
}
