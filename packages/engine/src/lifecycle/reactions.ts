import type { CheckResult } from '@daywheel/core/checks/result';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { AttemptResult, Claim } from '@daywheel/protocol/attempt';
import type { Moved } from './transitions/move';
import type { Tx } from './tx';

/** Changes that a reaction made, and that its caller still has to settle. */
export interface Consequences {
  moved: Moved[];
  /** Waiting instances that may now be queued. */
  released: number[];
}

/**
 * What one feature does when instances change. The lower layers call these hooks inside the transaction that made
 * the change, one feature after another, in the order of the list in `assembly.ts`. Most hooks are on the dispatch
 * path, so a hook sends no statement unless the change concerns its feature.
 */
export interface Reaction {
  /** Instances have moved, and what follows from it has not been queued yet. Joining the queue is not reported. */
  onMoved?(tx: Tx, moved: Moved[]): Promise<Consequences | void>;
  /** The dependencies of these moves have been updated. Returns more instances that may now be queued. */
  onReleased?(tx: Tx, moved: Moved[]): Promise<number[]>;
  /** Returns the claims, with anything more that a worker needs to run them. */
  onClaimed?(tx: Tx, claims: Claim[]): Promise<Claim[]>;
  /** Whether the instance has more to do after this successful attempt, and so stays `running`. */
  continuesAfter?(result: AttemptResult): boolean;
  /** These instances are still `running` although their attempts have ended. */
  onContinued?(tx: Tx, ids: number[], results: AttemptResult[], cause: Cause): Promise<Consequences>;
  /** The workers have been asked to kill the attempts of these instances. */
  onStopping?(tx: Tx, ids: number[], stopFor: 'kill' | 'rerun'): Promise<void>;
  /** These running instances will get no further attempt. */
  onCalledOff?(tx: Tx, ids: number[], cause: Cause): Promise<void>;
  /** The timers of these `running` instances are due. */
  onRunningDue?(tx: Tx, ids: number[]): Promise<void>;
  /** The deadlines of these instances have passed without a success. */
  onDeadlinesMissed?(tx: Tx, ids: number[]): Promise<void>;
  /** These checks of a running instance only warn, and have not passed. */
  onChecksWarned?(tx: Tx, id: number, warned: CheckResult[]): Promise<void>;
  /** The task's instances could not be generated. The error is stored on the task afterwards. */
  onGenerationFailed?(tx: Tx, taskId: number, message: string): Promise<void>;
}

/** Calls a hook of each feature in turn, and puts their consequences together. */
export async function gatherConsequences(
  tx: Tx,
  call: (reaction: Reaction) => Promise<Consequences | void> | undefined,
): Promise<Consequences> {
  const all: Consequences = { moved: [], released: [] };
  for (const reaction of tx.reactions) {
    const own = await call(reaction);
    if (!own) continue;
    all.moved = all.moved.concat(own.moved);
    all.released = all.released.concat(own.released);
  }
  return all;
}
