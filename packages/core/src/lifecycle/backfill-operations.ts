import type { BackfillDetail, BackfillOperation } from '../api/backfills';

export const BACKFILL_REFUSALS = {
  over: 'The backfill is over.',
  already_paused: 'The backfill is paused already.',
  not_paused: 'The backfill is not paused.',
  no_failures: 'None of its instances has failed.',
  rerun_never: 'Its failed instances have the rerun mode never.',
} as const;
export type BackfillRefusal = keyof typeof BACKFILL_REFUSALS;

/** Why the operation is not allowed, or null if it is. */
export function backfillRefusal(
  operation: BackfillOperation,
  { state, counts, rerunnable }: Pick<BackfillDetail, 'state' | 'counts' | 'rerunnable'>,
): BackfillRefusal | null {
  if (operation === 'rerun-failed') {
    if (!counts.failed) return 'no_failures';
    return rerunnable > 0 ? null : 'rerun_never';
  }
  if (operation === 'resume') return state === 'paused' ? null : 'not_paused';
  if (state === 'cancelled' || state === 'succeeded' || state === 'failed') return 'over';
  return operation === 'pause' && state === 'paused' ? 'already_paused' : null;
}
