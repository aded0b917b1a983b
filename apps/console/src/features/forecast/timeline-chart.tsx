import type { DayTimeline, TimelineBar } from '@daywheel/core/api/forecast';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, memo, type ReactNode, useMemo, useRef } from 'react';
import { useTerms } from '../../i18n/terms';
import { useTimeText } from '../../ui/time';
import { deadlineMarks } from './deadline-marks';
import { useMessages } from './messages';
import { type Scale, scaleOf } from './scale';
import styles from './timeline.module.css';

const ROW_HEIGHT = 26;

interface ChartProps {
  timeline: DayTimeline;
  /** The instances on the critical path. */
  path: Set<number | null>;
  isPathOnly: boolean;
  onChoose: (id: number) => void;
}

function isOn(path: ChartProps['path'], { bars }: RowProps['row']): boolean {
  return bars.some(({ id }) => path.has(id));
}

/** Draws only the rows that are in view. */
export function TimelineChart({ timeline, path, isPathOnly, onChoose }: ChartProps): ReactNode {
  const t = useMessages();
  const timeText = useTimeText();
  const { now } = timeline;
  const rows = isPathOnly ? timeline.rows.filter((row) => isOn(path, row)) : timeline.rows;
  const origin = Date.parse(timeline.origin);
  const scale = useMemo(() => scaleOf(timeline.rows), [timeline.rows]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const left = (time: number): CSSProperties => ({ left: `${scale.at(time)}%` });
  const clockAt = (time: number): string => timeText(origin + time).slice('YYYY-MM-DD '.length);
  return (
    <div ref={scroller} className={styles.scroller}>
      <div className={styles.axis}>
        <div className={styles.track}>
          {scale.ticks.map((tick) => (
            <time key={tick} style={left(tick)}>
              {clockAt(tick)}
            </time>
          ))}
        </div>
      </div>
      <div className={styles.rows} style={{ height: virtualizer.getTotalSize() }}>
        <div className={styles.grid}>
          {scale.ticks.map((tick) => (
            <i key={tick} style={left(tick)} />
          ))}
          {scale.covers(now) && <i className={styles.now} style={left(now)} title={t.now} />}
        </div>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <Row
            key={rows[index]!.task}
            row={rows[index]!}
            top={start}
            {...{ scale, origin, now, path, onChoose }}
          />
        ))}
      </div>
    </div>
  );
}

interface RowProps extends Pick<ChartProps, 'path' | 'onChoose'> {
  row: DayTimeline['rows'][number];
  top: number;
  scale: Scale;
  origin: number;
  now: number;
}

/** A bar's colour follows its state if it has run, and otherwise its forecast. */
function lookOf({ state, status }: TimelineBar): string {
  return hasEnded(state) || state === 'running' || state === 'paused' ? state : status!;
}

const Row = memo(function Row({ row, top, scale, origin, now, path, onChoose }: RowProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const timeText = useTimeText();
  const time = (offset: number): string => timeText(origin + offset, { short: true });
  const describe = ({ state, status, start, end, deadline }: TimelineBar): string =>
    [
      row.task,
      terms.state[state],
      status && status !== 'expected'
        ? t.statuses[status]
        : `${status && state !== 'running' ? '≈ ' : ''}${time(start)} – ${status ? '≈ ' : ''}${time(end)}`,
      deadline !== undefined && `${t.deadline} ${time(deadline)}`,
    ]
      .filter(Boolean)
      .join(' · ');
  const { marks, isCrowded } = deadlineMarks(row.bars, scale.at);
  return (
    <div className={styles.row} style={{ top, height: ROW_HEIGHT }} data-critical={isOn(path, row)}>
      <span className="ellipsis" title={row.task}>
        {row.task}
      </span>
      <div className={styles.track} data-crowded={isCrowded}>
        {row.bars.map((bar) => {
          const [from, to] = [scale.at(bar.start), scale.at(bar.end)];
          const done = bar.end > now ? (100 * (scale.at(now) - from)) / (to - from) : 100;
          return (
            <button
              key={bar.id}
              className={styles.bar}
              style={{ left: `${from}%`, width: `${to - from}%`, '--done': `${done}%` } as CSSProperties}
              data-look={lookOf(bar)}
              aria-pressed={path.has(bar.id)}
              title={describe(bar)}
              onClick={() => onChoose(bar.id)}
            />
          );
        })}
        {marks.map(({ id, left, isLate }) => (
          <i
            key={id}
            className={styles.deadline}
            data-late={isLate || undefined}
            style={{ left: `${left}%` }}
          />
        ))}
      </div>
    </div>
  );
});

export function TimelineLegend(): ReactNode {
  const t = useMessages();
  const { state } = useTerms();
  const looks = {
    succeeded: t.actual,
    failed: state.failed,
    expected: t.forecast,
    unknown: t.statuses.unknown,
    blocked: t.statuses.blocked,
    paused: state.paused,
  };
  return (
    <div className={styles.legend}>
      {Object.entries(looks).map(([look, label]) => (
        <span key={look}>
          <i className={styles.bar} data-look={look} /> {label}
        </span>
      ))}
      <span>
        <i className={styles.bar} data-critical /> {t.criticalPath}
      </span>
      <span>
        <i className={styles.deadline} /> {t.deadline}
      </span>
      <span>
        <i className={styles.deadline} data-late /> {t.atRisk}
      </span>
    </div>
  );
}
