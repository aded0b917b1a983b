import type { Run } from '@daywheel/core/api/tasks';
import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { useTerms } from '../../i18n/terms';
import { TICK, TOOLTIP } from '../../ui/chart-look';
import { formatSpan } from '../../ui/time';

export default function DurationChart({ runs }: { runs: Run[] }): ReactNode {
  const terms = useTerms();
  const bars = runs.map(({ planTime, state, startedAt, endedAt }) => ({
    label: planTime.slice(5, 16).replace('T', ' '),
    duration: startedAt && endedAt ? Date.parse(endedAt) - Date.parse(startedAt) : null,
    fill: `var(--${state}-fill)`,
    state: terms.state[state],
  }));
  return (
    <BarChart responsive width="100%" height={180} data={bars} title={terms.field.duration}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="label" tick={TICK} tickLine={false} minTickGap={32} stroke="var(--strong-line)" />
      <YAxis tick={TICK} tickFormatter={formatSpan} tickLine={false} axisLine={false} width={56} />
      <Tooltip
        {...TOOLTIP}
        formatter={(duration, _, { payload }) => [
          formatSpan(Number(duration)),
          (payload as { state: string }).state,
        ]}
      />
      <Bar
        dataKey="duration"
        maxBarSize={20}
        minPointSize={2}
        radius={[2, 2, 0, 0]}
        isAnimationActive={false}
      />
    </BarChart>
  );
}
