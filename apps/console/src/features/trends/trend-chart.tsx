import { chartRange, formatShare, formatSignedSpan } from '@daywheel/core/api/trend-text';
import type { TaskTrend } from '@daywheel/core/api/trends';
import { dayNumber } from '@daywheel/core/time/date';
import type { Ranking } from '@daywheel/core/trends/rankings';
import type { ReactNode } from 'react';
import { DayPlot, percent, type Scale, useDayText } from './day-plot';
import { useMessages } from './messages';
import { roundTicks } from './round-ticks';

interface TrendChartProps {
  by: Ranking;
  trend: TaskTrend;
  from: string;
  to: string;
}

type Day = TaskTrend['days'][number] & { day: number };

interface MarksProps extends Scale {
  days: Day[];
}

const FEW_DAYS = 20;

export function TrendChart({ by, trend, from, to }: TrendChartProps): ReactNode {
  const t = useMessages();
  const dayText = useDayText();
  const { task, before, change } = trend;
  const days = trend.days.map((day) => ({ ...day, day: dayNumber(day.date) }));
  const values = days.flatMap(({ value }) => value ?? []);
  const ticks =
    by === 'failures'
      ? roundTicks(0, Math.max(...values), 'share')
      : roundTicks(...chartRange(values, trend), 'span');
  const format = by === 'failures' ? formatShare : formatSignedSpan;
  const linesOf = ({ value, runs, failed, reruns, missed }: Day): string[] =>
    [
      by === 'failures' && t.counts(runs, failed, reruns),
      by !== 'failures' && value !== null && `${t.value[by]} · ${format(value)}`,
      by === 'deadlines' && missed > 0 && t.missed(missed),
    ].filter((line) => line !== false);
  const step = change?.date ? dayNumber(change.date) : null;

  return (
    <DayPlot
      label={t.chartOf(task)}
      first={Math.min(days[0]!.day, dayNumber(from))}
      last={dayNumber(to)}
      shade={{ until: dayNumber(from), label: t.before }}
      ticks={ticks}
      formatTick={(value) => (value === 0 ? '0' : format(value).replace('.0s', 's'))}
      notes={days.map((day) => ({ day: day.day, lines: linesOf(day) }))}
    >
      {(scale) => (
        <>
          {by === 'failures' ? (
            <Bars {...scale} days={days} />
          ) : (
            <>
              {before !== null && <Level at={scale.y(before)} stroke="var(--muted)" strokeDasharray="4 4" />}
              <Curve {...scale} days={days} stroke={`var(--${by === 'queued' ? by : 'running'}-fill)`} />
            </>
          )}
          {by === 'deadlines' && <Deadline {...scale} days={days} />}
          {step !== null && (
            <Step
              at={scale.x(step - 0.5)}
              label={change?.publish ? `v${change.publish.version}` : dayText(step)}
            />
          )}
        </>
      )}
    </DayPlot>
  );
}

function Level({ at, ...look }: { at: number; stroke: string; strokeDasharray?: string }): ReactNode {
  return <line x2="100%" y1={percent(at)} y2={percent(at)} {...look} />;
}

/** A day with no value breaks it, and an outlier is cut off at the plot's edge. */
function Curve({ x, y, days, stroke }: MarksProps & { stroke: string }): ReactNode {
  const hasValue = (at: number): boolean => typeof days[at]?.value === 'number';
  const points = days.flatMap(({ day, value }, at) =>
    value === null ? [] : { x: x(day), y: y(value), isJoined: hasValue(at - 1), isLast: !hasValue(at + 1) },
  );
  const dots = points.filter(
    (point) =>
      (days.length < FEW_DAYS || (!point.isJoined && point.isLast)) && point.y >= 0 && point.y <= 100,
  );
  return (
    <g stroke={stroke} strokeWidth={2} strokeLinejoin="round">
      {/* A little taller than the plot, so that a line along its edge keeps its width. */}
      <svg y="-2%" height="104%" viewBox="0 -2 100 104" preserveAspectRatio="none">
        <path
          d={points.map((point) => `${point.isJoined ? 'L' : 'M'}${point.x} ${point.y}`).join('')}
          fill="none"
          vectorEffect="non-scaling-stroke"
        />
      </svg>
      {dots.map((dot) => (
        <circle key={dot.x} cx={percent(dot.x)} cy={percent(dot.y)} r={2} fill="var(--surface)" />
      ))}
    </g>
  );
}

/** The failed runs, and on top of them those that were only rerun. */
function Bars({ x, y, days }: MarksProps): ReactNode {
  const width = Math.min((x(1) - x(0)) * 0.8, 2);
  const bar = (day: number, from: number, to: number, fill: string): ReactNode =>
    to > from && (
      <rect
        x={percent(x(day) - width / 2)}
        y={percent(y(to))}
        width={percent(width)}
        height={percent(y(from) - y(to))}
        fill={fill}
      />
    );
  return days.map(({ day, runs, failed, troubled }) => (
    <g key={day}>
      {bar(day, 0, failed / runs, 'var(--failed-fill)')}
      {bar(day, failed / runs, troubled / runs, 'var(--retrying-fill)')}
    </g>
  ));
}

/** A missed day with no success has no margin, and is marked on the deadline's line. */
function Deadline({ x, y, days }: MarksProps): ReactNode {
  return (
    <>
      <Level at={y(0)} stroke="var(--failed-fill)" />
      <text x={5} y={percent(y(0))} dy={-5} textAnchor="start" fontWeight={600} fill="var(--failed)">
        {useMessages().deadline}
      </text>
      {days
        .filter(({ missed }) => missed > 0)
        .map(({ day, value }) => (
          <circle
            key={day}
            cx={percent(x(day))}
            cy={percent(Math.min(y(Math.min(value ?? 0, 0)), 100))}
            r={3.5}
            fill="var(--failed-fill)"
          />
        ))}
    </>
  );
}

function Step({ at, label }: { at: number; label: string }): ReactNode {
  return (
    <>
      <line x1={percent(at)} x2={percent(at)} y2="100%" stroke="var(--retrying-fill)" strokeWidth={1.5} />
      <text x={percent(at)} y={-5} fontWeight={600} fill="var(--retrying)">
        {label}
      </text>
    </>
  );
}
