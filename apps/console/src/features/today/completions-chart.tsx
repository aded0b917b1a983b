import type { Completions } from '@daywheel/core/api/days';
import { addDays, atLocalTime, formatTime, startOfDay } from '@daywheel/core/time/zone';
import type { ReactNode } from 'react';
import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import { useProject } from '../../session';
import { formatCount } from '../../i18n/messages';
import { useMessages } from './messages';

const MARKED_HOURS = [0, 3, 6, 9, 12, 15, 18, 21];
const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } };
const TOOLTIP = { background: 'var(--raised)', border: '1px solid var(--line)', borderRadius: 6 };

interface ChartProps {
  date: string;
  actual: Completions;
  usual: Completions;
}

export default function CompletionsChart({ date, actual, usual }: ChartProps): ReactNode {
  const t = useMessages();
  const { timezone } = useProject();
  const end = startOfDay(addDays(date, 1), timezone);
  const clock = (time: number) => (time === end ? '24:00' : formatTime(time, timezone).slice(11, 16));
  // Both series start at midnight and take the same steps.
  const points = (usual.length > actual.length ? usual : actual).map(({ at }, index) => ({
    time: Date.parse(at),
    actual: actual[index]?.count,
    usual: usual[index]?.count,
  }));

  return (
    <ComposedChart
      responsive
      width="100%"
      height="100%"
      data={points}
      margin={{ top: 8, right: 20 }}
      aria-label={t.completions}
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        {...AXIS}
        dataKey="time"
        type="number"
        domain={[startOfDay(date, timezone), end]}
        ticks={[...MARKED_HOURS.map((hour) => atLocalTime(date, hour * 3600, timezone)), end]}
        tickFormatter={clock}
        tickMargin={8}
      />
      <YAxis {...AXIS} width="auto" allowDecimals={false} tickFormatter={formatCount} />
      <Tooltip
        contentStyle={TOOLTIP}
        itemStyle={{ color: 'var(--text)', padding: 0 }}
        cursor={{ stroke: 'var(--strong-line)' }}
        labelFormatter={(time) => clock(Number(time))}
        isAnimationActive={false}
      />
      <Area
        dataKey="actual"
        name={t.thisDay}
        stroke="var(--succeeded-fill)"
        strokeWidth={2}
        fill="var(--succeeded-fill)"
        fillOpacity={0.14}
        isAnimationActive={false}
      />
      <Line
        dataKey="usual"
        name={t.usualDay}
        stroke="var(--muted)"
        strokeDasharray="4 4"
        dot={false}
        isAnimationActive={false}
      />
    </ComposedChart>
  );
}
