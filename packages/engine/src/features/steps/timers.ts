import { hasEnded, type InstanceState } from '@daywheel/core/lifecycle/states';
import { SECOND } from '@daywheel/core/time/duration';
import { follow } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { dropWaitingChildren, reviewGroups } from './groups';
import { readRunning, type RunningStep } from './running';
import { timeOutRuns } from './timeouts';
import { Verdicts } from './verdicts';

const SHORTEST_LOOK = 100;
const LONGEST_LOOK = 10 * SECOND;

/** A timer on what is `running` is a workflow's timeout, the end of a `wait>`, or the next look of a `require>`. */
export async function fireStepTimers(tx: Tx, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  const due = await readRunning(tx, ids);
  const verdicts = new Verdicts(tx);
  const over: number[] = [];
  for (const step of due.filter(({ isRoot }) => !isRoot)) {
    if (!(await isWaitOver(tx, step, verdicts))) continue;
    verdicts.add({ id: step.id, was: 'running', state: 'running' });
    over.push(step.id);
  }
  await follow(tx, await verdicts.apply({ cause: 'schedule' }));
  await follow(tx, await reviewGroups(tx, over));
  await timeOutRuns(
    tx,
    due.filter(({ isRoot }) => isRoot),
  );
}

async function isWaitOver(tx: Tx, step: RunningStep, verdicts: Verdicts): Promise<boolean> {
  if (!step.awaits) return true;
  const { instanceId, ignoreFailure } = step.awaits;
  const [required] = await tx.query<{ state: InstanceState }>('SELECT state FROM instance WHERE id = $1', [
    instanceId,
  ]);
  const state = required?.state ?? 'skipped';
  if (!hasEnded(state)) {
    const pause = Math.min(Math.max((tx.now - step.attemptStartedAt) / 4, SHORTEST_LOOK), LONGEST_LOOK);
    verdicts.add({ id: step.id, was: 'running', state: 'running', dueAt: tx.now + Math.round(pause) });
    return false;
  }
  if (state === 'succeeded' || ignoreFailure) return true;
  const message = `The required instance ${instanceId} ${state === 'failed' ? 'failed' : 'was skipped'}.`;
  await verdicts.close(step, { reason: 'error', message });
  await dropWaitingChildren(tx, step.id);
  await verdicts.fail(step, { reason: 'error', message });
  return false;
}
