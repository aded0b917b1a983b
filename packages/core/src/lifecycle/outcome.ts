import type { RerunMode } from '../definition/task';
import type { FailureReason } from './states';

/** What an attempt hands on to those after it. */
type Values = Record<string, unknown>;

/** How an attempt of a task or of a workflow's step ended. The end of its children, or of its wait, is one too. */
export type Outcome =
  | { kind: 'succeeded'; values?: Values }
  | { kind: 'failed'; reason: FailureReason; ofChild?: boolean }
  /** It asks to be tried after `delay`, and holds no worker meanwhile. This is no failure, and uses up no rerun. */
  | { kind: 'later'; timer: 'sleep' | 'poll'; delay: number; values?: Values }
  | { kind: 'unfolded'; values?: Values }
  /** Its `when` was false, so its code did not start. */
  | { kind: 'ruled_out' };

/** What the due time of a running instance stands for. */
export const TIMERS = ['timeout', 'sleep', 'poll'] as const;
export type Timer = (typeof TIMERS)[number];

/** Why an instance was told to stop. */
export type StopFor = 'kill' | 'rerun' | 'timeout';

export interface RetryPolicy {
  times: number;
  interval: number;
  /** Multiplies the interval each time, up to `maxInterval`. */
  backoff?: number;
  maxInterval?: number;
}

/** What decides, beside the outcome, what follows an attempt. A plain task has none of the optional parts. */
export interface Circumstances {
  stopFor: StopFor | null;
  /** Its backfill was cancelled, or its task went offline, while it ran. */
  calledOff: boolean;
  /** It is late, and its SLA turns a late success into a failure. */
  failsSla: boolean;
  rerunMode: RerunMode;
  /** How often it has run again after a failure, for any of the causes below. */
  autoReruns: number;
  /** The task's automatic reruns, which come last. A step has none: its whole run is rerun. */
  reruns: RetryPolicy | null;
  /** A workflow's `_retry`, which comes first. */
  retries?: RetryPolicy | null;
  /** How often it runs again at once if its worker is lost, once `retries` are used up. */
  retriesWhenLost?: number;
  /** A workflow's `_error`, which comes between `retries` and `reruns`. */
  errorStep?: 'pending' | 'ended' | null;
  /** When a workflow's run is stopped. The worker itself keeps a process to its timeout. */
  timesOutAt?: number | null;
}

interface StillRunning {
  state: 'running';
  starts?: 'children' | 'error_step';
  timer?: Timer;
  dueAt?: number;
}

export type Next =
  /** `waiting` is a rerun that someone asked for. */
  | { state: 'succeeded' | 'waiting' }
  | { state: 'failed'; reason: FailureReason }
  | { state: 'skipped'; reason: 'condition' }
  | { state: 'retrying'; dueAt: number }
  | StillRunning;

/** Failures after which nothing runs again by itself. */
const FINAL_REASONS: readonly FailureReason[] = ['killed', 'check'];

/** Every rule on what follows an attempt, for tasks and workflows' steps alike. */
export function afterAttempt(outcome: Outcome, instance: Circumstances, now: number): Next {
  const { stopFor, failsSla, timesOutAt } = instance;
  if (stopFor === 'rerun') return { state: 'waiting' };
  if (stopFor) {
    const reason = stopFor === 'timeout' ? 'timeout' : 'killed';
    return rerunOrFail(reason, { ...instance, retries: null }, now);
  }
  switch (outcome.kind) {
    case 'succeeded':
      return failsSla ? { state: 'failed', reason: 'sla' } : { state: 'succeeded' };
    case 'failed':
      return afterFailure(outcome, instance, now);
    case 'ruled_out':
      return { state: 'skipped', reason: 'condition' };
    case 'later':
      return { state: 'running', timer: outcome.timer, dueAt: now + outcome.delay };
    case 'unfolded':
      return { ...runningUntil(timesOutAt), starts: 'children' };
  }
}

function afterFailure(failure: Outcome & { kind: 'failed' }, instance: Circumstances, now: number): Next {
  const { reason, ofChild } = failure;
  const { retries, retriesWhenLost = 0, autoReruns, errorStep, timesOutAt } = instance;
  if (errorStep !== 'ended' && mayRunAgain(reason, instance)) {
    if (retries && autoReruns < retries.times) return retrying(retries, autoReruns, now);
    const wasLost = reason === 'worker_lost' && !ofChild;
    if (wasLost && autoReruns < (retries?.times ?? 0) + retriesWhenLost)
      return { state: 'retrying', dueAt: now };
  }
  if (errorStep !== 'pending') return rerunOrFail(reason, instance, now);
  // A timeout that has passed would stop the step that reports it.
  return { ...runningUntil(reason === 'timeout' && !ofChild ? null : timesOutAt), starts: 'error_step' };
}

function rerunOrFail(reason: FailureReason, instance: Circumstances, now: number): Next {
  const { reruns, retries, autoReruns } = instance;
  const rerunsSoFar = autoReruns - (retries?.times ?? 0);
  return reruns && rerunsSoFar < reruns.times && mayRunAgain(reason, instance)
    ? retrying(reruns, Math.max(rerunsSoFar, 0), now)
    : { state: 'failed', reason };
}

function mayRunAgain(reason: FailureReason, { calledOff, rerunMode }: Circumstances): boolean {
  return !calledOff && rerunMode !== 'never' && !FINAL_REASONS.includes(reason);
}

function retrying(policy: RetryPolicy, soFar: number, now: number): Next {
  const { interval, backoff = 1, maxInterval = Infinity } = policy;
  // The exponent is bounded, because an interval of zero times infinity is not a number.
  const delay = Math.min(interval * backoff ** Math.min(soFar, 40), maxInterval);
  return { state: 'retrying', dueAt: now + Math.round(delay) };
}

function runningUntil(timesOutAt: number | null = null): StillRunning {
  return timesOutAt === null
    ? { state: 'running' }
    : { state: 'running', timer: 'timeout', dueAt: timesOutAt };
}
