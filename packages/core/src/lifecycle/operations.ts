import type { RERUN_MODES } from '../definition/task';
import { hasEnded, type InstanceState, isPending, type PauseReason, type TaskState } from './states';

export const TASK_OPERATIONS = ['pause', 'start', 'offline'] as const;
export type TaskOperation = (typeof TASK_OPERATIONS)[number];

export const INSTANCE_OPERATIONS = [
  'rerun',
  'pause',
  'resume',
  'kill',
  'mark-success',
  'mark-failed',
  'waive',
  'drop',
] as const;
export type InstanceOperation = (typeof INSTANCE_OPERATIONS)[number];

export const RERUN_SCOPES = ['self', 'downstream', 'both'] as const;
export type RerunScope = (typeof RERUN_SCOPES)[number];

export const OPERATION_REFUSALS = {
  not_found: 'It is not in this project.',
  no_role: 'This needs the operator role in another project.',
  changed: 'It has changed since the preview.',
  already_paused: 'It is paused already.',
  not_paused: 'It is not paused.',
  not_published: 'The task has not been published.',
  is_offline: 'The task is offline. Publish it to schedule it again.',
  has_downstream: 'Tasks that are online depend on it. Take it offline with its downstream.',
  is_step: 'It is a step of a workflow. Act on the run, or rerun the run from this step.',
  not_ended: 'Only an instance that has ended can be rerun.',
  rerun_never: 'Its rerun mode is "never".',
  rerun_on_failure: 'It succeeded, and its rerun mode is "on_failure".',
  left_skipped: 'It was skipped, so it used no old data. Rerun it by itself if it should run.',
  not_active: 'Only a running, queued or retrying instance can be killed.',
  already_killed: 'It is being killed already.',
  not_failed: 'Only a failed instance, or one held after a restore, can be marked as succeeded.',
  not_succeeded: 'Only a succeeded instance can be marked as failed.',
  not_waiting: 'Only an instance that is waiting to start can have a dependency waived.',
  nothing_to_waive: 'It is not waiting for such an upstream.',
  not_held: 'Only an instance that is held after a restore can be dropped.',
} as const;
export type OperationRefusal = keyof typeof OPERATION_REFUSALS;

/** What is known of a task. Lists give only `state`. An optional field that is left out never causes a refusal. */
export interface TaskFacts {
  state: TaskState;
  /** Tasks that depend on it, and would stay online. */
  onlineDownstream?: number;
}

/**
 * What is known of an instance. Lists omit the optional fields, and a field that is left out never causes a
 * refusal.
 */
export interface InstanceFacts {
  state: InstanceState;
  paused: boolean;
  pausedFor: PauseReason[];
  attempts: number;
  rerunMode: (typeof RERUN_MODES)[number];
  parentId?: number | null;
  beingKilled?: boolean;
  /** Unmet dependencies, of those that would be waived. */
  unmet?: number;
}

type Rule<Facts> = (facts: Facts) => OperationRefusal | null;

const TASK_RULES: Record<TaskOperation, Rule<TaskFacts>> = {
  pause: ({ state }) => (state === 'paused' ? 'already_paused' : null),
  start: ({ state }) => (state === 'paused' ? null : 'not_paused'),
  offline: ({ onlineDownstream }) => (onlineDownstream ? 'has_downstream' : null),
};

/** Why the operation is not allowed, or null if it is. */
export function taskRefusal(operation: TaskOperation, task: TaskFacts): OperationRefusal | null {
  if (task.state === 'draft') return 'not_published';
  if (task.state === 'offline') return 'is_offline';
  return TASK_RULES[operation](task);
}

/**
 * Why the rerun mode forbids starting the code again, if it does. An instance that ended without starting may
 * still run once.
 */
export function rerunModeRefusal({
  state,
  rerunMode,
  attempts,
}: Pick<InstanceFacts, 'state' | 'rerunMode' | 'attempts'>): OperationRefusal | null {
  if (rerunMode === 'never') return attempts > 0 || state === 'succeeded' ? 'rerun_never' : null;
  return rerunMode === 'on_failure' && state === 'succeeded' ? 'rerun_on_failure' : null;
}

/** It may have run since the backup that was restored, and waits for an operator to run, mark or drop it. */
export function isHeld({ state, pausedFor }: Pick<InstanceFacts, 'state' | 'pausedFor'>): boolean {
  return state === 'paused' && pausedFor.includes('restore');
}

const INSTANCE_RULES: Record<InstanceOperation, Rule<InstanceFacts & { scope: RerunScope }>> = {
  rerun: (instance) => {
    if (!hasEnded(instance.state)) return 'not_ended';
    return instance.scope === 'downstream' ? null : rerunModeRefusal(instance);
  },
  pause: ({ paused }) => (paused ? 'already_paused' : null),
  resume: ({ paused }) => (paused ? null : 'not_paused'),
  kill: ({ state, beingKilled }) => {
    if (beingKilled) return 'already_killed';
    return ['running', 'queued', 'retrying'].includes(state) ? null : 'not_active';
  },
  'mark-success': (instance) => (instance.state === 'failed' || isHeld(instance) ? null : 'not_failed'),
  'mark-failed': ({ state }) => (state === 'succeeded' ? null : 'not_succeeded'),
  waive: ({ state, unmet }) => {
    if (!isPending(state) || state === 'queued') return 'not_waiting';
    return unmet === 0 ? 'nothing_to_waive' : null;
  },
  drop: (instance) => (isHeld(instance) ? null : 'not_held'),
};

/** Why the operation is not allowed, or null if it is. Rerunning only the downstream is not up to its own mode. */
export function instanceRefusal(
  operation: InstanceOperation,
  instance: InstanceFacts,
  scope: RerunScope = 'self',
): OperationRefusal | null {
  return instance.parentId ? 'is_step' : INSTANCE_RULES[operation]({ ...instance, scope });
}
