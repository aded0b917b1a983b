import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { FailureReason } from '@daywheel/core/lifecycle/states';
import { MAX_LOST_STEP_RERUNS } from '@daywheel/core/limits';
import { type Config, merge } from '@daywheel/workflow/config';
import { asData } from '@daywheel/workflow/expressions/data';
import { retryDelay } from '@daywheel/workflow/operators/controls';
import { ERROR_STEP } from '@daywheel/workflow/step';
import { childOf } from '@daywheel/workflow/unfolding/children';
import type { Statement } from '../../database/transaction';
import type { Consequences } from '../../lifecycle/reactions';
import { ERROR_POSITION } from '../../lifecycle/step-paths';
import { type Move, move } from '../../lifecycle/transitions/move';
import type { Tx } from '../../lifecycle/tx';
import type { RunningStep } from './running';
import { addChild } from './unfold';

export interface Failure {
  reason: FailureReason;
  message: string | null;
  /** The message as `${error.message}` gives it: without the names of the steps that it came through. */
  error?: string | null;
}

// The attempt that unfolded a step stands for all that happened under it.
const CLOSE: Statement = {
  name: 'close_step',
  text: `WITH closed AS (UPDATE attempt SET ended_at = $1, reason = $4, message = $5 WHERE id = $3)
    UPDATE step SET error = $6, resume = false, awaits = NULL, stop_for = NULL WHERE id = $2`,
};

const ON_ERROR: Statement = {
  name: 'step_on_error',
  text: 'SELECT /* not null */ on_error AS config FROM step WHERE id = $1',
};

/** Decides what becomes of steps that have nothing more to wait for, and moves them all at once. */
export class Verdicts {
  private readonly moves: Move[] = [];
  private readonly released: number[] = [];

  constructor(private readonly tx: Tx) {}

  add(next: Move): void {
    this.moves.push(next);
    if (typeof next.dueAt === 'number') this.tx.signals.add('timers');
  }

  release(ids: number[]): void {
    this.released.push(...ids);
  }

  /** Records how a step's children, or its wait, have ended. */
  async close(step: RunningStep, failure: Failure | null): Promise<void> {
    const { reason = null, message = null, error = null } = failure ?? {};
    await this.tx.run(CLOSE, [this.tx.now, step.id, step.attemptId, reason, message, error]);
  }

  succeed({ id, failsSla }: RunningStep): void {
    this.add({
      id,
      was: 'running',
      ...(failsSla ? { state: 'failed', reason: 'sla' } : { state: 'succeeded' }),
    });
  }

  /** First the step's own retries, then its `_error`. */
  async fail(step: RunningStep, failure: Failure): Promise<void> {
    const delay = step.stopFor ? null : ownRetryDelay(step, failure);
    if (delay !== null) this.retryAfter(step, delay);
    else if (step.hasErrorStep && !step.stopFor) await this.startErrorStep(step, failure);
    else this.giveUp(step, failure.reason);
  }

  giveUp(step: RunningStep, reason: FailureReason): void {
    const { id, isRoot, mayRerun, autoReruns, rerunTimes, stopFor } = step;
    const ownRetries = stopFor ? 0 : (step.retry?.limit ?? 0);
    const hasRerun = isRoot && mayRerun && reason !== 'killed' && autoReruns < ownRetries + rerunTimes;
    if (stopFor === 'rerun') this.add({ id, was: 'running', state: 'waiting' });
    else if (hasRerun) this.retryAfter(step, step.rerunInterval);
    else this.add({ id, was: 'running', state: 'failed', reason });
  }

  async apply(cause: Cause): Promise<Consequences> {
    return { moved: await move(this.tx, this.moves, cause), released: this.released };
  }

  private retryAfter({ id }: RunningStep, delay: number): void {
    this.add({ id, was: 'running', state: 'retrying', dueAt: this.tx.now + delay });
  }

  private async startErrorStep(step: RunningStep, { reason, message, error }: Failure): Promise<void> {
    const [row] = await this.tx.run<{ config: string }>(ON_ERROR, [step.id]);
    const { name, config, exports } = childOf([ERROR_STEP, JSON.parse(row!.config) as Config], [], null);
    const variables = asData({ error: { message: error ?? message ?? reason, stacktrace: '' } });
    const child = { name, config, position: ERROR_POSITION, exports: merge([variables, exports]) };
    this.release([await addChild(this.tx, step.id, child)]);
  }
}

/** As in Digdag, a step whose worker was lost runs again even without `_retry`. */
function ownRetryDelay(
  { retry, autoReruns, mayRerun }: RunningStep,
  { reason, error }: Failure,
): number | null {
  if (!mayRerun || reason === 'killed') return null;
  const wasLost = reason === 'worker_lost' && error === undefined;
  return (
    retryDelay(retry, autoReruns) ??
    (wasLost && autoReruns < (retry?.limit ?? 0) + MAX_LOST_STEP_RERUNS ? 0 : null)
  );
}
