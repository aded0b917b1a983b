import type { CheckHistory } from '@daywheel/core/api/checks';
import { verdictOf } from '@daywheel/core/checks/result';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { useSay } from '../../i18n/say';
import { TICK, TOOLTIP } from '../../ui/chart-look';
import { useTimeText } from '../../ui/time';
import { useMessages } from './messages';
import { toneOf } from './verdict-tag';

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

/** A result that has no number, as a check that could not be made, is a stub in its colour. */
const heightOf = (value: string | null): number => (value === 'true' ? 1 : Number(value) || 0);

export default function MeasureChart({
  history,
  onOpen,
}: {
  history: CheckHistory;
  onOpen: (instanceId: number) => void;
}): ReactNode {
  const t = useMessages();
  const say = useSay();
  const timeText = useTimeText();
  const bars = history.results.map((result) => ({
    label: timeText(result.planTime, { short: true }),
    measured: heightOf(result.value),
    fill: `var(--${toneOf(result)}-fill)`,
    verdict: say(msg(`check_result_${verdictOf(result)}`)),
    detail: `${result.value ?? '—'} (${result.expected})`,
  }));
  return (
    <BarChart responsive width="100%" height={180} data={bars} title={t.history(history.name)}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="label" tick={TICK} tickLine={false} minTickGap={32} stroke="var(--strong-line)" />
      <YAxis
        tick={TICK}
        tickFormatter={(value: number) => COMPACT.format(value)}
        allowDecimals={bars.some(({ measured }) => !Number.isInteger(measured))}
        tickLine={false}
        axisLine={false}
        width={56}
      />
      <Tooltip
        {...TOOLTIP}
        formatter={(_value, _name, { payload }) => {
          const { detail, verdict } = payload as (typeof bars)[number];
          return [detail, verdict];
        }}
      />
      <Bar
        dataKey="measured"
        maxBarSize={20}
        minPointSize={3}
        radius={[2, 2, 0, 0]}
        isAnimationActive={false}
        cursor="pointer"
        onClick={(_, index) => onOpen(history.results[index]!.instanceId)}
      />
    </BarChart>
  );
}
