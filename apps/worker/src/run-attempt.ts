import { taskType } from '@daywheel/core/definition/task';
import { type Message, msg, translate } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { KnownError } from '@daywheel/core/refusal';
import { formatDuration } from '@daywheel/core/time/duration';
import type { AttemptResult } from '@daywheel/protocol/attempt';
import { messageOfError } from '@daywheel/core/error-cause';
import type { Attempt, Outcome } from './attempt';
import { runnerFor } from './runner-table';
import { isSkipped } from './runners/when';

const MESSAGE_LENGTH = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Why an attempt is cut short. It is the reason of the attempt's signal. */
export class Interruption extends KnownError {
  constructor(
    readonly reason: 'timeout' | 'killed' | 'worker_lost',
    override readonly detail: Message,
  ) {
    super(detail);
  }
}

/** Runs an attempt to its end, whatever happens in it. */
export async function runAttempt(attempt: Attempt, controller: AbortController): Promise<AttemptResult> {
  const { claim, log, signal, version } = attempt;
  const cancelTimeout = version.timeout === null ? undefined : startTimeout(version.timeout, controller);
  let outcome: Outcome;
  try {
    const type = taskType(version.definition);
    const run = await runnerFor(type);
    signal.throwIfAborted();
    outcome = (await isSkipped(attempt))
      ? { isRuledOut: true }
      : await run(attempt, version.definition[type]!);
    const { checks } = version.definition;
    // A workflow's checks are its last step.
    if (checks?.length && !outcome.reason && !outcome.isRuledOut && type !== 'checks' && type !== 'workflow')
      outcome = { ...outcome, ...(await (await runnerFor('checks'))(attempt, checks)) };
  } catch (error) {
    outcome = { reason: 'error', message: messageOfError(error) };
  }
  cancelTimeout?.();
  attempt.giveBackFolders();

  if (signal.reason instanceof Interruption) {
    outcome = { reason: signal.reason.reason, message: signal.reason.detail, exitCode: outcome.exitCode };
  }
  // The message can end up in a step's variables, where PostgreSQL refuses a NUL or half a character.
  const shown = outcome.message?.mapTexts((text) => log.storable(text, MESSAGE_LENGTH));
  if (shown && outcome.reason && outcome.reason !== 'exit_code')
    log.line(`[daywheel] ${translate(shown, 'en')}`);
  const message = shown ? serializeMessage(shown) : null;
  const { reason = null, exitCode = null, step, values } = outcome;
  return {
    attemptId: claim.attemptId,
    reason,
    exitCode,
    message,
    code: attempt.code,
    step,
    values,
    isRuledOut: outcome.isRuledOut,
    read: attempt.values.report,
  };
}

function startTimeout(timeout: number, controller: AbortController): () => void {
  let timer: NodeJS.Timeout;
  const wait = (left: number): void => {
    const expire = (): void => {
      if (left > LONGEST_TIMER_MS) return wait(left - LONGEST_TIMER_MS);
      const message = msg('attempt_timed_out', { timeout: formatDuration(timeout) });
      controller.abort(new Interruption('timeout', message));
    };
    timer = setTimeout(expire, Math.min(left, LONGEST_TIMER_MS));
  };
  wait(timeout);
  return () => clearTimeout(timer);
}
