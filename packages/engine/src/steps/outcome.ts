import type { Config } from '@daywheel/workflow/config';
import type { Retry } from '@daywheel/workflow/operators/controls';
import type { Unfolding } from '@daywheel/workflow/unfolding/children';

export interface Awaited {
  instanceId: number;
  ignoreFailure: boolean;
}

/** What the attempt of a step, or of a workflow's root, has to say beyond success or failure. */
export interface StepOutcome {
  retry?: Retry;
  /** The root's `_error`. That of a step is known from its unfolding. */
  onError?: Config;
  /** Variables for the steps after it. */
  stored?: Config;
  unfolding?: Unfolding;
  /** `wait>`, in milliseconds. */
  waitFor?: number;
  /** `require>`. */
  awaits?: Awaited;
}
