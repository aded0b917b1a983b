import type { StateCounts } from '@daywheel/core/api/fields';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import type { ReactNode } from 'react';
import { formatCount } from '../i18n/messages';
import { useTerms } from '../i18n/terms';
import styles from './state-bar.module.css';

/** From done to not begun, so that a bar fills from the left. */
const PROGRESS_ORDER = [
  'succeeded',
  'skipped',
  'failed',
  'retrying',
  'running',
  'queued',
  'paused',
  'waiting',
] as const;

export function presentStates(counts: StateCounts): { state: InstanceState; count: number }[] {
  return PROGRESS_ORDER.map((state) => ({ state, count: counts[state] ?? 0 })).filter(
    ({ count }) => count > 0,
  );
}

/** Gives "Succeeded 21, Failed 3". */
export function useDescribeCounts(): (counts: StateCounts) => string {
  const terms = useTerms();
  return (counts) =>
    presentStates(counts)
      .map(({ state, count }) => `${terms.state[state]} ${formatCount(count)}`)
      .join(', ');
}

/** The share of each state, as one bar. One failure in a million still shows. */
export function StateBar({ counts, height = 8 }: { counts: StateCounts; height?: number }): ReactNode {
  const label = useDescribeCounts()(counts);
  return (
    <span className={styles.bar} style={{ height }} role={label ? 'img' : undefined} title={label}>
      {presentStates(counts).map(({ state, count }) => (
        <span key={state} style={{ flexGrow: count, background: `var(--${state}-fill)` }} />
      ))}
    </span>
  );
}

const PRESSING_ORDER = [
  'failed',
  'retrying',
  'running',
  'queued',
  'paused',
  'waiting',
  'skipped',
  'succeeded',
] as const;

/** The most urgent state in a group of instances. It is `succeeded` only if all of them succeeded. */
export function mostPressing(counts: StateCounts): InstanceState | undefined {
  return PRESSING_ORDER.find((state) => counts[state]);
}
