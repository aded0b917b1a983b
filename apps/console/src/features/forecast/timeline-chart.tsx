import { DownOutlined, RightOutlined } from '@ant-design/icons';
import type { DayTimeline, TimelineBar } from '@daywheel/core/api/forecast';
import { familyParts } from '@daywheel/core/definition/family';
import { groupBy } from '@daywheel/core/group-by';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, memo, type ReactNode, useCallback, useMemo, useRef, useState } from 'react';
import { useTerms } from '../../i18n/terms';
import { useTimeText } from '../../ui/time';
import { type ChartBar, type ChartRow, foldRows, rowOfTask } from './chart-rows';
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
  /** Whoever searches gets each task in a row of its own. */
  isSearch: boolean;
  onChoose: (id: number) => void;
}

function isOn(path: ChartProps['path'], { bars }: { bars: TimelineBar[] }): boolean {
  return bars.some(({ id }) => path.has(id));
}

/** Draws only the rows that are in view. */
export function TimelineChart({ timeline, path, isPathOnly, isSearch, onChoose }: ChartProps): ReactNode {
  const t = useMessages();
  const timeText = useTimeText();
  const { now } = timeline;
  const [unfolded, setUnfolded] = useState<string[]>([]);
  const onToggle = useCallback(
    (key: string) =>
      setUnfolded((keys) => (keys.includes(key) ? keys.filter((one) => one !== key) : [...keys, key])),
    [],
  );
  const rows = useMemo(() => {
    if (isPathOnly) return timeline.rows.filter((row) => isOn(path, row)).map(rowOfTask);
    return isSearch ? timeline.rows.map(rowOfTask) : foldRows(timeline.rows, unfolded);
  }, [timeline.rows, path, isPathOnly, isSearch, unfolded]);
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
            key={rows[index]!.key}
            row={rows[index]!}
            top={start}
            {...{ scale, origin, now, path, onChoose, onToggle }}
          />
        ))}
      </div>
    </div>
  );
}

interface RowProps extends Pick<ChartProps, 'path' | 'onChoose'> {
  row: ChartRow;
  onToggle: (family: string) => void;
  top: number;
  scale: Scale;
  origin: number;
  now: number;
}

/** A bar's colour follows its state if it has run, and otherwise its forecast. */
function lookOf({ state, status }: TimelineBar): string {
  return hasEnded(state) || state === 'running' || state === 'paused' ? state : status!;
}

/** Of a family's bars that would cover each other exactly, one is enough. */
function barsToDraw({
  row: { tasks, bars },
  scale,
  path,
}: Pick<RowProps, 'row' | 'scale' | 'path'>): ChartBar[] {
  if (tasks === 1) return bars;
  const place = (time: number): number => Math.round(scale.at(time) * 2);
  return groupBy(bars, (bar) =>
    path.has(bar.id) ? bar.id : `${lookOf(bar)} ${place(bar.start)} ${place(bar.end)}`,
  ).map(([first]) => first);
}

function RowName({ row, onToggle }: Pick<RowProps, 'row' | 'onToggle'>): ReactNode {
  const terms = useTerms();
  const { key, tasks, isUnfolded = false, isMember } = row;
  return (
    <span className="ellipsis" title={key} data-member={isMember}>
      {tasks === 1 ? (
        key
      ) : (
        <button className={styles.family} aria-expanded={isUnfolded} onClick={() => onToggle(key)}>
          {isUnfolded ? <DownOutlined aria-hidden /> : <RightOutlined aria-hidden />} {familyParts(key).name}{' '}
          <span className="muted">{terms.tasks(tasks)}</span>
        </button>
      )}
    </span>
  );
}

const Row = memo(function Row({
  row,
  top,
  scale,
  origin,
  now,
  path,
  onChoose,
  onToggle,
}: RowProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const timeText = useTimeText();
  const time = (offset: number): string => timeText(origin + offset, { short: true });
  const describe = ({ task, state, status, start, end, deadline }: ChartBar): string =>
    [
      task,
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
      <RowName row={row} onToggle={onToggle} />
      <div className={styles.track} data-crowded={isCrowded}>
        {barsToDraw({ row, scale, path }).map((bar) => {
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
    skipped: state.skipped,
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
