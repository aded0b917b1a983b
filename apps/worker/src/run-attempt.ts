import { taskType } from '@daywheel/core/definition/task';
import { formatDuration } from '@daywheel/core/time/duration';
import type { AttemptResult } from '@daywheel/engine/lifecycle/attempt';
import { causeOf } from '@daywheel/engine/runtime/error-cause';
import type { Attempt, Outcome } from './attempt';
import { runnerFor } from './runners/table';

const MESSAGE_LENGTH = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Why an attempt is cut short. It is the reason of the attempt's signal. */
export class Interruption extends Error {
  constructor(
    readonly reason: 'timeout' | 'killed' | 'worker_lost',
    message: string,
  ) {
    super(message);
  }
}

/** Runs an attempt to its end, whatever happens in it. */
export async function runAttempt(attempt: Attempt, controller: AbortController): Promise<AttemptResult> {
  const { claim, log, signal, version } = attempt;
  const cancelTimeout = version.timeout === null ? undefined : startTimeout(version.timeout, controller);
  let outcome: Outcome;
  try {
    const run = await runnerFor(taskType(version.definition));
    signal.throwIfAborted();
    outcome = await run(attempt);
  } catch (error) {
    outcome = { reason: 'error', message: causeOf(error) };
  }
  cancelTimeout?.();
  attempt.giveBackFolders();

  if (signal.reason instanceof Interruption) {
    outcome = { reason: signal.reason.reason, message: signal.reason.message, exitCode: outcome.exitCode };
  }
  const message = outcome.message ? log.excerpt(outcome.message, MESSAGE_LENGTH) : null;
  if (message && outcome.reason && outcome.reason !== 'exit_code') log.line(`[daywheel] ${message}`);
  const { reason = null, exitCode = null } = outcome;
  return { ...outcome, attemptId: claim.attemptId, reason, exitCode, message, code: attempt.code };
}

function startTimeout(timeout: number, controller: AbortController): () => void {
  let timer: NodeJS.Timeout;
  const wait = (left: number): void => {
    const expire = (): void => {
      if (left > LONGEST_TIMER_MS) return wait(left - LONGEST_TIMER_MS);
      const message = `The attempt ran longer than its timeout of ${formatDuration(timeout)}.`;
      controller.abort(new Interruption('timeout', message));
    };
    timer = setTimeout(expire, Math.min(left, LONGEST_TIMER_MS));
  };
  wait(timeout);
  return () => clearTimeout(timer);
}
