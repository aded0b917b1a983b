import { formatDuration, HOUR, MINUTE, SECOND } from './duration';

/** As exact as a reader cares: `340ms`, `4.2s`, `3m 20s`, `5h 12m`. */
export function formatSpan(span: number): string {
  if (span >= SECOND && span < 10 * SECOND) return `${(span / SECOND).toFixed(1)}s`;
  const unit = span >= HOUR ? MINUTE : span >= SECOND ? SECOND : 1;
  return formatDuration(Math.max(0, Math.round(span / unit) * unit)).replace(/(?<=[a-z])(?=\d)/g, ' ');
}
