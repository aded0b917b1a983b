import { dateOfDay } from '@daywheel/core/time/date';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from 'react';
import { useFormatDate } from '../../i18n/dates';
import styles from './day-plot.module.css';

/** Places are percentages of the plot, from its top left corner, so nothing is measured. */
export interface Scale {
  x: (day: number) => number;
  y: (value: number) => number;
}

export const percent = (place: number): string => `${place}%`;

export function useDayText(): (day: number) => string {
  const formatDate = useFormatDate();
  return (day) => formatDate(dateOfDay(day), { day: 'numeric', month: 'short' });
}

interface DayPlotProps {
  label: string;
  first: number;
  last: number;
  /** The days before `until` are shaded. */
  shade: { until: number; label: string };
  /** In rising order. The first and the last are the plot's edges. */
  ticks: number[];
  formatTick: (value: number) => string;
  /** What is said of a day when it is pointed at, in the order of the days. */
  notes: { day: number; lines: string[] }[];
  children: (scale: Scale) => ReactNode;
}

const MOST_DATES = 7;
const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** The axes and the pointer of a chart by day. A page has ten, which Recharts takes most of a second to load and lay out. */
export function DayPlot(props: DayPlotProps): ReactNode {
  const { label, first, last, shade, ticks, formatTick, notes, children } = props;
  const dayText = useDayText();
  const [pointed, point] = useState<number>();
  const note = notes.find(({ day }) => day === pointed);
  const [count, low, high] = [last - first + 1, ticks[0]!, ticks.at(-1)!];
  const x = (day: number): number => (100 * (day - first + 0.5)) / count;
  const y = (value: number): number => (100 * (high - value)) / (high - low);
  const every = 7 * Math.ceil(count / 7 / MOST_DATES);
  const dated = Array.from({ length: Math.ceil(count / every) }, (_, at) => last - at * every);

  const follow = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const distances = notes.map(({ day }) => Math.abs(x(day) - (100 * (clientX - left)) / width));
    point(notes[distances.indexOf(Math.min(...distances))]?.day);
  };
  const step = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') point(undefined);
    const move = MOVES[event.key];
    if (move === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const at = note ? notes.indexOf(note) : notes.length;
    point(notes[Math.max(Math.min(at + move, notes.length - 1), 0)]?.day);
  };

  return (
    <div
      className={styles.plot}
      role="application"
      aria-label={label}
      tabIndex={0}
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerLeave={({ pointerType }) => pointerType !== 'touch' && point(undefined)}
      onKeyDown={step}
      onFocus={() => point((day) => day ?? notes.at(-1)?.day)}
      onBlur={() => point(undefined)}
    >
      <svg width="100%" height="100%">
        {first < shade.until && (
          <>
            <rect width={percent(x(shade.until - 0.5))} height="100%" fill="var(--sunken)" />
            <text x={percent(x(shade.until - 0.5) / 2)} y={-5}>
              {shade.label}
            </text>
          </>
        )}
        {ticks.map((value) => (
          <g key={value} className={styles.level}>
            <line x2="100%" y1={percent(y(value))} y2={percent(y(value))} />
            <text x={-8} y={percent(y(value))} dy={4}>
              {formatTick(value)}
            </text>
          </g>
        ))}
        <g className={styles.dates}>
          {dated.map((day) => (
            <text key={day} x={percent(x(day))} y="100%" dy={16}>
              {dayText(day)}
            </text>
          ))}
        </g>
        {note && (
          <line x1={percent(x(note.day))} x2={percent(x(note.day))} y2="100%" stroke="var(--strong-line)" />
        )}
        {children({ x, y })}
      </svg>
      <div role="status">
        {note && (
          <div
            className={styles.note}
            style={x(note.day) < 50 ? { left: percent(x(note.day)) } : { right: percent(100 - x(note.day)) }}
          >
            <strong>{dayText(note.day)}</strong>
            {note.lines.map((line) => (
              <div key={line}>{line}</div>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
