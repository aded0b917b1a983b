import type { AttemptFailure, InstanceKind } from '@daywheel/core/lifecycle/states';
import type { StepInput, StepOutcome } from './step-messages';

/** An attempt that one worker, and no other, has the right to run. */
export interface Claim {
  attemptId: number;
  number: number;
  instanceId: number;
  parentId: number | null;
  versionId: number;
  kind: InstanceKind;
  planTime: number;
  sessionTime: number;
  /** Values given at run time, and those fixed at the first attempt. */
  params: Record<string, string> | null;
  step?: StepInput;
}

export interface AttemptResult {
  attemptId: number;
  /** Null for a success. */
  reason: AttemptFailure | null;
  exitCode: number | null;
  message: string | null;
  /** The code as it ran, without secrets. */
  code: string | null;
  /** From a workflow's root or one of its steps. */
  step?: StepOutcome;
}
