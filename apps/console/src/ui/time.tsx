import { formatDuration, HOUR, MINUTE, SECOND } from '@daywheel/core/time/duration';
import { formatTime, localDate } from '@daywheel/core/time/zone';
import type { ReactNode } from 'react';
import { useProject } from '../app/session';
import { useNow } from './now';

interface TimeProps {
  /** ISO 8601, or epoch milliseconds. */
  value: string | number | null | undefined;
  /** A task's own zone. Where its clocks differ from the project's, the offset is shown. */
  zone?: string;
  /** Leave out today's date, and this year. */
  short?: boolean;
  /** Show the seconds even when they are zero. */
  seconds?: boolean;
}

export function Time({ value, zone, short = false, seconds = false }: TimeProps): ReactNode {
  const { timezone } = useProject();
  if (value === null || value === undefined) return <Nothing />;
  const time = new Date(value).getTime();
  const iso = formatTime(time, zone ?? timezone);
  const date = iso.slice(0, 10);
  const shownDate = short ? shortDate(date, localDate(Date.now(), zone ?? timezone)) : date;
  const clock = iso.slice(11, seconds || iso.slice(17, 19) !== '00' ? 19 : 16);
  return (
    <time dateTime={iso} title={iso}>
      {`${shownDate} ${clock}`.trim()}
      {iso !== formatTime(time, timezone) && <span className="muted"> {iso.slice(-6)}</span>}
    </time>
  );
}

function shortDate(date: string, today: string): string {
  if (date === today) return '';
  return date.slice(0, 4) === today.slice(0, 4) ? date.slice(5) : date;
}

/** As exact as a reader cares: `340ms`, `4.2s`, `3m 20s`, `5h 12m`. */
export function formatSpan(span: number): string {
  if (span >= SECOND && span < 10 * SECOND) return `${(span / SECOND).toFixed(1)}s`;
  const unit = span >= HOUR ? MINUTE : span >= SECOND ? SECOND : 1;
  return formatDuration(Math.max(0, Math.round(span / unit) * unit)).replace(/(?<=[a-z])(?=\d)/g, ' ');
}

/** How long something took. Without an end, it counts on. */
export function Duration({ from, to }: { from: string | null; to: string | null }): ReactNode {
  if (!from) return <Nothing />;
  return <time>{to ? formatSpan(Date.parse(to) - Date.parse(from)) : <Elapsed from={from} />}</time>;
}

function Elapsed({ from }: { from: string }): ReactNode {
  return formatSpan(Math.ceil((useNow() - Date.parse(from)) / SECOND) * SECOND);
}

/** Stands in a cell that has no value. */
export function Nothing(): ReactNode {
  return <span className="muted">–</span>;
}
