import type { Outlook } from '../api/forecast';

/** In English, to follow the name of the task that is the cause. */
export const CAUSE_PHRASES: Record<NonNullable<Outlook['cause']>['kind'], string> = {
  failed: 'failed',
  skipped: 'was skipped',
  paused: 'is paused',
  missing: 'was not scheduled then',
  no_worker: 'has no worker',
  will_skip: 'is expected to be skipped',
  will_time_out: 'is expected to wait too long',
  no_history: 'has no history',
  not_generated: 'waits to be generated',
  not_covered: 'is not in the forecast',
  hidden: 'is in a project that you may not see',
};

/** In English, to follow the name of the instance responsible. Until that has ended, its time is a forecast. */
export function blamePhrase(delay: string | null, hasEnded: boolean): string {
  return `${hasEnded ? 'took' : 'is expected to take'} ${delay ? `${delay} longer than usual` : 'longest'}`;
}
