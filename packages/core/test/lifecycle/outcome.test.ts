import { afterAttempt, type Circumstances, type Next, type Outcome } from '../../src/lifecycle/outcome';
import type { FailureReason } from '../../src/lifecycle/states';

const NOW = 1000;

const TASK: Circumstances = {
  stopFor: null,
  calledOff: false,
  failsSla: false,
  rerunMode: 'always',
  autoReruns: 0,
  reruns: { times: 2, interval: 60 },
};
const STEP: Circumstances = {
  ...TASK,
  reruns: null,
  retries: { times: 2, interval: 60 },
  retriesWhenLost: 3,
};
/** A workflow's root, with one `_retry`, an `_error`, and then the task's two reruns. */
const ROOT: Circumstances = {
  ...TASK,
  retries: { times: 1, interval: 5 },
  errorStep: 'pending',
  timesOutAt: 9000,
};

const success: Outcome = { kind: 'succeeded', values: { rows: 3 } };
const failure = (reason: FailureReason = 'error', ofChild = false): Outcome => ({
  kind: 'failed',
  reason,
  ofChild,
});
const lost = failure('worker_lost');
const poll: Outcome = { kind: 'later', timer: 'poll', delay: 30 };
const unfolded: Outcome = { kind: 'unfolded' };

const failed = (reason: FailureReason = 'error'): Next => ({ state: 'failed', reason });
const retryIn = (delay: number): Next => ({ state: 'retrying', dueAt: NOW + delay });
const untilTimeout = { state: 'running', timer: 'timeout', dueAt: 9000 } as const;
const errorStep: Next = { ...untilTimeout, starts: 'error_step' };

type Row = [promise: string, Outcome, Partial<Circumstances>, Next];

function table(base: Circumstances, rows: Row[]) {
  test.each(rows)('%s', (_, outcome, more, next) => {
    expect(afterAttempt(outcome, { ...base, ...more }, NOW)).toEqual(next);
  });
}

describe.each([
  ['a task', TASK],
  ['a step', STEP],
])('%s', (_, base) => {
  table(base, [
    ['succeeds', success, {}, { state: 'succeeded' }],
    ['fails for good by a late success that its SLA forbids', success, { failsSla: true }, failed('sla')],
    ['runs again after a failure', failure(), { autoReruns: 1 }, retryIn(60)],
    ['runs again after a timeout', failure('timeout'), {}, retryIn(60)],
    ['fails once its tries are used up', failure('exit_code'), { autoReruns: 2 }, failed('exit_code')],
    ['does not run again if its rerun mode forbids it', failure(), { rerunMode: 'never' }, failed()],
    ['does not run again after a kill', failure('killed'), {}, failed('killed')],
    ['is killed although it succeeded just then', success, { stopFor: 'kill' }, failed('killed')],
    ['is killed although it asked for later', poll, { stopFor: 'kill' }, failed('killed')],
    ['waits when stopped for a rerun', failure('killed'), { stopFor: 'rerun' }, { state: 'waiting' }],
    ['may still succeed in a cancelled backfill', success, { calledOff: true }, { state: 'succeeded' }],
    ['does not run again in a cancelled backfill', failure(), { calledOff: true }, failed()],
    ['stays lost in a cancelled backfill', lost, { calledOff: true }, failed('worker_lost')],
    [
      'is tried later with no rerun left',
      poll,
      { autoReruns: 2 },
      { state: 'running', timer: 'poll', dueAt: 1030 },
    ],
    ['waits for its children', unfolded, {}, { state: 'running', starts: 'children' }],
  ]);
});

describe('a lost worker', () => {
  table(TASK, [["uses up a task's reruns", lost, { autoReruns: 2 }, failed('worker_lost')]]);
  table(STEP, [
    ['repeats a step at once, without retries', lost, { retries: null }, retryIn(0)],
    ['repeats a step beyond its retries', lost, { autoReruns: 4 }, retryIn(0)],
    ['does not repeat a step for ever', lost, { autoReruns: 5 }, failed('worker_lost')],
    [
      "does not repeat the step's group",
      failure('worker_lost', true),
      { retries: null },
      failed('worker_lost'),
    ],
  ]);
});

describe('a workflow', () => {
  table(ROOT, [
    ['waits for its children until its timeout', unfolded, {}, { ...untilTimeout, starts: 'children' }],
    ['takes its own retries first', failure(), {}, retryIn(5)],
    ['then runs its error step', failure(), { autoReruns: 1 }, errorStep],
    ["then takes the task's reruns", failure(), { errorStep: 'ended', autoReruns: 2 }, retryIn(60)],
    ['then fails', failure(), { errorStep: 'ended', autoReruns: 3 }, failed()],
    ['runs its error step in a cancelled backfill', failure(), { calledOff: true }, errorStep],
    ['is not rerun in a cancelled backfill', failure(), { errorStep: 'ended', calledOff: true }, failed()],
    [
      'lets its error step outlast the timeout that it reports',
      failure('timeout'),
      { retries: null },
      { state: 'running', starts: 'error_step' },
    ],
    ['runs no error step after a kill', failure('killed'), { stopFor: 'kill' }, failed('killed')],
    [
      "has only the task's reruns once stopped as late",
      failure('killed'),
      { stopFor: 'timeout' },
      retryIn(60),
    ],
    ['then fails as late', failure('killed'), { stopFor: 'timeout', autoReruns: 2 }, failed('timeout')],
  ]);
});

describe('back-off', () => {
  const reruns = { times: 5000, interval: 10, backoff: 2, maxInterval: 100 };
  table({ ...TASK, reruns }, [
    ['starts at the interval', failure(), {}, retryIn(10)],
    ['multiplies it each time', failure(), { autoReruns: 3 }, retryIn(80)],
    ['stops at the longest interval', failure(), { autoReruns: 4 }, retryIn(100)],
    ['keeps zero at zero', failure(), { autoReruns: 2000, reruns: { ...reruns, interval: 0 } }, retryIn(0)],
    [
      'begins after the retries',
      failure(),
      { autoReruns: 3, retries: { times: 2, interval: 1 } },
      retryIn(20),
    ],
  ]);
});
