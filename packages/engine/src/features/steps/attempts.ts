import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { translate } from '@daywheel/core/messages/message';
import { parseDuration } from '@daywheel/core/time/duration';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { AttemptResult } from '../../lifecycle/attempt';
import type { Consequences } from '../../lifecycle/reactions';
import type { StepOutcome } from '../../lifecycle/step-messages';
import type { Tx } from '../../lifecycle/tx';
import { reviewGroups } from './groups';
import { errorStepOf, insertRoots } from './insert';
import { readRunning, type RunningStep } from './running';
import { unfold } from './unfold';
import { Verdicts } from './verdicts';

const SAVE: Statement = {
  name: 'save_step_outcomes',
  text: `UPDATE step s SET stored = o.stored, retry = coalesce(o.retry, s.retry), parallel_limit = o.parallel_limit, awaits = o.awaits,
      on_error = CASE WHEN s.id = s.run_id THEN o.on_error ELSE s.on_error END, error = NULL
    FROM unnest($1::bigint[], $2::text[], $3::jsonb[], $4::int[], $5::jsonb[], $6::text[])
      AS o (id, stored, retry, parallel_limit, awaits, on_error)
    WHERE s.id = o.id`,
};

/** Whether a step's result needs more handling. If not, its first success is recorded like a plain task's. */
export function goesOn({ step = {} }: AttemptResult): boolean {
  return [step.stored, step.unfolding, step.waitFor, step.awaits].some((part) => part !== undefined);
}

/** Decides what follows the ended attempts of steps and workflow roots: an end, a retry, a wait, or children. */
export async function concludeAttempts(
  tx: Tx,
  ids: number[],
  results: AttemptResult[],
  cause: Cause,
): Promise<Consequences> {
  if (ids.length === 0) return { moved: [], released: [] };
  const outcomes = new Map(results.map(({ attemptId, step }) => [attemptId, step]));
  const ended = (await readRunning(tx, ids)).map((step) =>
    withOutcome(step, outcomes.get(step.attemptId) ?? {}),
  );
  await insertRoots(tx, idsOf(ended.filter(({ isRoot }) => isRoot)));
  await saveOutcomes(
    tx,
    ended.filter(({ outcome, attempts }) => attempts > 1 || Object.values(outcome).some(Boolean)),
  );

  const verdicts = new Verdicts(tx);
  const groups: number[] = [];
  for (const step of ended) {
    if (await conclude(tx, step, verdicts)) groups.push(step.id);
  }
  const own = await verdicts.apply(cause);
  const theirs = await reviewGroups(tx, groups);
  const moved = own.moved.filter(({ state }) => state !== 'running');
  return { moved: [...moved, ...theirs.moved], released: [...own.released, ...theirs.released] };
}

interface Ended extends RunningStep {
  outcome: StepOutcome;
}

function withOutcome(step: RunningStep, outcome: StepOutcome): Ended {
  const hasErrorStep = step.isRoot ? errorStepOf(outcome.onError ?? {}) !== null : step.hasErrorStep;
  return { ...step, outcome, hasErrorStep, retry: outcome.retry ?? step.retry };
}

async function saveOutcomes(tx: Tx, steps: Ended[]): Promise<void> {
  if (steps.length === 0) return;
  const rows = steps.map(({ id, outcome: { stored, retry, unfolding, awaits, onError = {} } }) => ({
    id,
    stored: stored && JSON.stringify(stored),
    retry,
    limit: unfolding?.limit,
    awaits,
    onError: errorStepOf(onError),
  }));
  await tx.run(SAVE, columns(rows, 'id', 'stored', 'retry', 'limit', 'awaits', 'onError'));
}

/** Returns true if the step's outcome now depends on its children. */
async function conclude(tx: Tx, step: Ended, verdicts: Verdicts): Promise<boolean> {
  if (step.stopFor) return true;
  const { unfolding, waitFor, awaits } = step.outcome;
  const children = unfolding?.children ?? [];
  const refusal = step.reason ? null : await unfold(tx, step, children);
  const timesOutAt = step.timeout === null ? null : step.attemptStartedAt + parseDuration(step.timeout);
  if (step.reason) {
    await verdicts.fail(step, { reason: step.reason, message: step.message });
  } else if (refusal) {
    const failure = { reason: 'error', message: translate(refusal, 'en') } as const;
    await verdicts.close(step, failure);
    await verdicts.fail({ ...step, retry: null }, failure);
  } else if (awaits || waitFor !== undefined) {
    verdicts.add({ id: step.id, was: 'running', state: 'running', dueAt: tx.now + (waitFor ?? 0) });
  } else if (children.length > 0) {
    if (timesOutAt !== null)
      verdicts.add({ id: step.id, was: 'running', state: 'running', dueAt: timesOutAt });
    return true;
  } else {
    verdicts.succeed(step);
  }
  return false;
}
