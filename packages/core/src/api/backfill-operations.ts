import type { BackfillDetail, BackfillOperation } from './backfills';
import { msg } from '../messages/message';

export const BACKFILL_REFUSALS = {
  over: msg('backfill_over'),
  already_paused: msg('backfill_already_paused'),
  not_paused: msg('backfill_not_paused'),
  no_failures: msg('backfill_no_failures'),
  rerun_never: msg('backfill_rerun_never'),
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
