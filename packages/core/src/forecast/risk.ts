import { isBlocked, type Job, willBeSkipped } from './job';

/** A warning ends only once the forecast is clear by this share of the time from plan time to deadline. */
const RECOVERY_SHARE = 0.05;

/**
 * A lower bound past the deadline proves a miss, as an expected time does. With `isWarned`, the job must clear the
 * deadline by a margin.
 */
export function isAtRisk(job: Job, isWarned = false): boolean {
  if (job.deadline === null || willBeSkipped(job)) return false;
  if (isBlocked(job)) return true;
  const recovery = isWarned ? RECOVERY_SHARE * (job.deadline - job.planTime) : 0;
  return job.end !== null && job.end > job.deadline - job.margin - recovery;
}
