import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TaskOperation } from '@daywheel/core/lifecycle/operations';
import { HOUR, MINUTE } from '@daywheel/core/time/duration';
import { why } from '@daywheel/engine/features/diagnosis/why';
import { fireTimers } from '@daywheel/engine/scheduling/scheduler/timers';
import { operateOnTask } from '@daywheel/engine/features/operations/on-tasks';
import { causesOn } from '../../../packages/engine/test/support/attention';
import { admin, ManualClock } from '../../../packages/engine/test/support/engine';
import { Run, useWorkflows } from './support/workflows';

const clock = new ManualClock('2027-03-01T06:00:00Z');
const { rig, push } = useWorkflows({ clock });

const open = (gate: string) => writeFileSync(join(rig.folder, gate), '');
const until = (gate: string) => `until test -e OUT/${gate}; do sleep 0.02; done`;

function operate(operation: TaskOperation, task: string) {
  const options = { dropBacklog: false, downstream: false, reviveTimedOut: false, dryRun: false };
  return operateOnTask(rig.engine, task, { ...options, operation, projectId: 1, actor: admin });
}

/** Publishes a workflow that runs in the next hour, and moves the clock there. */
async function startScheduled(name: string, steps: string, settings = {}) {
  const planTime = clock.now() + HOUR;
  const schedule = `schedule: {daily>: "${new Date(planTime).toISOString().slice(11, 19)}"}`;
  const taskId = await push(`${schedule}\n${steps}`, {
    name,
    settings: { ...settings, effective: 'immediate' },
  });
  clock.set(planTime);
  rig.engine.signals.send('timers');
  const [{ id }] = await rig.engine.query<{ id: number }>(
    'SELECT min(id) AS id FROM instance WHERE task_id = $1',
    [taskId],
  );
  return new Run(rig, id);
}

test("a task's pause lets the step under way finish, and starts neither the next step nor a retry", async () => {
  const run = await startScheduled(
    'held',
    `_parallel: true
+line: {+first: {sh>: "${until('go')}"}, +second: {echo>: second}}
+flaky: {_retry: 50, sh>: "${until('go')}; test -e OUT/mended"}`,
  );
  await run.reach('+first running');
  await run.reach('+flaky running');
  await operate('pause', 'held');
  open('go');
  await run.reach('+second paused');
  await run.reach('+flaky paused');
  expect((await why(rig.engine, run.id, admin)).reasons).toMatchObject([{ kind: 'task_paused' }]);
  expect(await causesOn(rig, '2027-03-01', admin, 'UTC')).toMatchObject([
    { kind: 'task_paused', task: 'held' },
  ]);

  open('mended');
  await operate('start', 'held');
  expect(await run.ended()).toMatchObject({
    state: 'succeeded',
    tree: expect.arrayContaining([' +second succeeded', '+flaky succeeded x2']),
  });
});

test('a run that is paused between its steps can be killed', async () => {
  const run = await startScheduled('killed', `+first: {sh>: "${until('next')}"}\n+second: {echo>: second}`);
  await run.reach('+first running');
  await operate('pause', 'killed');
  open('next');
  await run.reach('+second paused');
  await run.operate('kill');
  expect(await run.ended()).toMatchObject({ state: 'failed', reason: 'killed', lines: [] });
});

async function pass(time: number) {
  clock.set(clock.now() + time);
  await fireTimers(rig.engine);
}

test('a pause does not time a run out, and the timeout counts again from its end', async () => {
  const steps = `+first: {sh>: "${until('on')}"}\n+second: {wait>: 1h}`;
  const run = await startScheduled('slow', steps, { timeout: '10m' });
  await run.reach('+first running');
  await operate('pause', 'slow');
  open('on');
  await run.reach('+second paused');
  await pass(HOUR);
  await pass(5 * MINUTE);
  await operate('start', 'slow');
  await run.reach('+second running');
  await pass(9 * MINUTE);
  expect(await run.tree()).toEqual(['+first succeeded', '+second running']);
  await pass(MINUTE);
  expect(await run.ended()).toMatchObject({ state: 'failed', reason: 'timeout' });
});

test('a step that hangs is timed out although its run is paused', async () => {
  const run = await startScheduled('hung', `+first: {sh>: "${until('never')}"}`, { timeout: '10m' });
  await run.reach('+first running');
  await operate('pause', 'hung');
  await pass(10 * MINUTE);
  expect(await run.ended()).toMatchObject({ state: 'failed', reason: 'timeout' });
});

test('once its task is offline, a run retries neither a step nor itself', async () => {
  const run = await startScheduled(
    'gone',
    `_parallel: true
_retry: 50
+waiting: {_retry: {limit: 50, interval: 3600}, sh>: "false"}
+running: {_retry: 50, sh>: "${until('end')}; false"}`,
  );
  await run.reach('+waiting retrying');
  await run.reach('+running running');
  await operate('offline', 'gone');
  open('end');
  expect(await run.ended()).toMatchObject({ state: 'failed', tree: ['+waiting failed', '+running failed'] });
});
