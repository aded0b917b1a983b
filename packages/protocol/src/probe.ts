import type { ProbeOutcome } from '@daywheel/core/lifecycle/waits';
import type { Claim } from './attempt';

/** One look at what an instance waits for. It is no attempt, and takes none of a worker's capacity. */
export interface ProbeClaim extends Omit<Claim, 'attemptId' | 'number' | 'parentId' | 'step'> {
  probeId: number;
  /** It looks for a file, in one process with the project's others. */
  isBatched: boolean;
  /** No probe of this wait has yet got past the task's `when`. */
  judgesWhen: boolean;
}

export interface ProbeResult {
  instanceId: number;
  probeId: number;
  /** `unanswered` is for those that a batch did not get to. Each is then probed by itself. */
  outcome: ProbeOutcome | 'unanswered';
  /** What was probed, with its placeholders filled in and without secrets. */
  target: string | null;
  answer: string | null;
}

/** How many more probes a worker takes: files for one batch, and probes that run by themselves. */
export interface ProbeRoom {
  batched: number;
  single: number;
}
