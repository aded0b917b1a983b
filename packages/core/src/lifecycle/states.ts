export const TASK_STATES = ['draft', 'scheduling', 'paused', 'offline'] as const;
export type TaskState = (typeof TASK_STATES)[number];

export const INSTANCE_KINDS = ['scheduled', 'backfill', 'manual'] as const;
export type InstanceKind = (typeof INSTANCE_KINDS)[number];

export const INSTANCE_STATES = [
  'waiting',
  'queued',
  'running',
  'retrying',
  'paused',
  'succeeded',
  'failed',
  'skipped',
] as const;
export type InstanceState = (typeof INSTANCE_STATES)[number];

/** The ways in which an attempt can fail. Its instance then fails for the same reason, unless it runs again. */
export const ATTEMPT_FAILURES = ['exit_code', 'error', 'timeout', 'killed', 'worker_lost', 'check'] as const;
export type AttemptFailure = (typeof ATTEMPT_FAILURES)[number];

const FAILURE_REASONS = [...ATTEMPT_FAILURES, 'wait_timeout', 'sla', 'marked', 'signal'] as const;
export type FailureReason = (typeof FAILURE_REASONS)[number];

const SKIP_REASONS = ['overtime', 'delayed', 'offline', 'dropped', 'condition'] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export const REASONS = [...FAILURE_REASONS, ...SKIP_REASONS] as const;
export type Reason = FailureReason | SkipReason;

/** An instance is paused with its task, by someone who chose it, or because it may have run before a restore. */
export const PAUSE_REASONS = ['task', 'operator', 'restore'] as const;
export type PauseReason = (typeof PAUSE_REASONS)[number];

export function hasEnded(state: InstanceState): boolean {
  return state === 'succeeded' || state === 'failed' || state === 'skipped';
}

/** Its code has yet to start, or to start again. */
export function isPending(state: InstanceState): boolean {
  return !hasEnded(state) && state !== 'running';
}
