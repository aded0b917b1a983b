import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { translateAll } from '@daywheel/core/messages/answers';
import { translate } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { why } from '@daywheel/engine/features/diagnosis/why';
import { publish } from '@daywheel/engine/features/publishing/publish';
import { requireSession } from '@daywheel/engine/features/steps/require';
import { admin } from '../../../packages/engine/test/support/engine';
import { isAlive } from './support/rig';
import { useWorkflows } from './support/workflows';

const { rig, push, run, start, replaceWorker } = useWorkflows({}, 2);

const mend = (file) => writeFileSync(join(rig.folder, file), '');
const STORE = {
  'store.py': 'import digdag\ndef keep(value):\n    print("storing")\n    digdag.env.store({"kept": value})',
};

test('a rerun runs every step, or those that failed, or all from a chosen one', async () => {
  const workflow = await start(
    `
+a: {py>: store.keep, value: 7}
+b:
  _parallel: true
  +c: {echo>: c}
  +d: {sh>: "test -e OUT/mended"}
  +e: {echo>: e, _after: [+c]}
+f: {echo>: "f \${kept}"}
_error: {echo>: error}`,
    { files: STORE },
  );
  const attempts = async (more) => {
    await workflow.operate('rerun', more);
    expect((await workflow.ended()).state).toBe('succeeded');
    return (await workflow.steps()).map(({ name, attempts: count }) => name + count).join('');
  };
  expect((await workflow.ended()).tree.at(-1)).toBe('^error succeeded');

  mend('mended');
  expect(await attempts({ fromStep: 'failed' })).toBe('+a1+b2+c1+d2+e1+f1');
  expect((await workflow.lines()).at(-1)).toBe('f 7');
  const c = (await workflow.steps()).find(({ name }) => name === '+c');
  expect(await attempts({ fromStep: c.id })).toBe('+a1+b3+c2+d2+e2+f2');
  expect(await attempts({})).toBe('+a2+b4+c3+d3+e3+f3');
  await expect(workflow.operate('rerun', { fromStep: workflow.id })).rejects.toThrow(/has no step/);
});

test('a rerun with the latest code keeps the steps that succeeded, wherever they now stand', async () => {
  const kept = '+kept: {+a: {py>: store.keep, value: 7}}\n';
  const workflow = await start(`${kept}+b: {fail>: x}`, { files: STORE, name: 'edited' });
  await workflow.ended();
  await push(`+new: {echo>: new}\n${kept}+b: {echo>: "\${kept}"}`, { files: STORE, name: 'edited' });
  await workflow.operate('rerun', { fromStep: 'failed', latest: true });
  expect(await workflow.ended()).toMatchObject({
    tree: ['+new succeeded', '+kept succeeded', ' +a succeeded', '+b succeeded x2'],
    lines: ['storing', 'new', '7'],
  });
});

const busy = (name) => `
_error: {echo>: never}
+busy:
  _parallel: true
  _retry: 3
  +waits: {wait>: 1h}
  +runs: {loop>: 3, _parallel: true, _do: {sh>: "echo $$$$ >> OUT/${name}; exec sleep 600"}}
+later: {echo>: never}`;

test('a kill reaches every step, and the run ends when their processes are gone', async () => {
  const workflow = await start(busy('killed'));
  const pids = await rig.pids('killed', 2);
  await workflow.operate('kill');
  const { reason, tree } = await workflow.ended();
  expect(pids.filter(isAlive)).toEqual([]);
  expect(reason).toBe('killed');
  expect(tree.filter((line) => !line.endsWith(' failed'))).toEqual(['+later skipped']);
});

test('a timeout is for the whole run', async () => {
  const workflow = await start('+a: {wait>: 2s}\n+b: {wait>: 2s}', {
    settings: { timeout: '3s' },
  });
  expect(await workflow.ended()).toMatchObject({
    reason: 'timeout',
    message: 'The run took longer than 3s.',
  });
  expect((await workflow.steps()).filter(({ endedAt }) => endedAt === null)).toEqual([]);
});

test('a step whose worker is lost runs again, and a finished one does not', async () => {
  const workflow = await start(
    '+a: {echo>: once}\n+b: {sh>: "echo $$$$ >> OUT/lost; [ $(wc -l < OUT/lost) = 2 ] || exec sleep 600"}',
  );
  await rig.pids('lost');
  await replaceWorker();
  expect(await workflow.ended()).toMatchObject({
    state: 'succeeded',
    tree: ['+a succeeded', '+b succeeded x2'],
  });
});

test('waiting holds no slot, and steps do not count towards max_active', async () => {
  const workflow = await start(
    '_parallel: true\n+w: {loop>: 5, _parallel: true, _do: {wait>: 1h}}\n+x: {+y: {+z: {echo>: z}}}',
    { settings: { max_active: 1 } },
  );
  await workflow.reach('+x succeeded');
  await workflow.reach('^sub+loop-4 running');
  expect((await run('+a: {echo>: a}')).state).toBe('succeeded');
  await workflow.operate('kill');
  expect((await workflow.ended()).reason).toBe('killed');
});

describe('require>', () => {
  const countOf = async (task) =>
    (
      await rig.engine.query(
        'SELECT FROM instance i JOIN task t ON t.id = task_id WHERE name = $1 AND parent_id IS NULL',
        [task],
      )
    ).length;

  test('starts the session once, with its params', async () => {
    const files = { 'base.dig': '+a: {sh>: "echo $x ${session_time} >> OUT/base"}' };
    const { lines } = await run(
      '+a: {require>: base, params: {x: 1}}\n+b: {require>: base}\n+c: {sh>: cat OUT/base}',
      { files },
    );
    expect(lines.at(-1)).toBe('1 2023-09-22T18:00:00+00:00');
    expect(await countOf('base')).toBe(1);
  });

  test('fails with what it requires, unless told otherwise', async () => {
    const files = { 'bad.dig': '+a: {fail>: x}' };
    const { tree } = await run(
      '+a: {require>: bad, ignore_failure: true}\n+b: {require>: bad, rerun_on: failed}',
      { files },
    );
    expect(tree).toEqual(['+a succeeded', '+b failed']);
    expect(await countOf('bad')).toBe(2);
  });

  test.each([
    ['', []],
    [', _error: {echo>: error}', [' ^error succeeded']],
  ])('skips its _check when what it requires fails%s', async (more, after) => {
    const files = { 'broken.dig': '+a: {fail>: x}' };
    const { tree } = await run(`+a: {require>: broken, _check: {echo>: checked}${more}}`, { files });
    expect(tree).toEqual(['+a failed', ' ^check skipped', ...after]);
  });

  test('does not wait for itself', async () => {
    const { state } = await run('+a: {require>: pong}', {
      name: 'ping',
      files: { 'pong.dig': '+a: {require>: ping}' },
    });
    expect(state).toBe('failed');
    const failures = await rig.engine.query('SELECT message FROM attempt WHERE message IS NOT NULL');
    expect(failures.map(({ message }) => translate(parseMessage(message), 'en'))).toContainEqual(
      expect.stringContaining('require> loops'),
    );
  });

  test('finds a loop although neither step has reported its result', async () => {
    const runs = [];
    for (const name of ['left', 'right']) runs.push(await start('+a: {sh>: exec sleep 600}', { name }));
    const ask = async (asking, task: string) => {
      await asking.reach('+a running');
      const [place] = await rig.engine.query(
        'SELECT id AS "stepId", session_time AS "sessionTime" FROM instance WHERE parent_id = $1',
        [asking.id],
      );
      const usual = { asker: 'test', project: { id: 1 }, rerunOn: 'none', params: {}, ignoreFailure: false };
      return requireSession(rig.engine, { ...usual, ...place, runId: asking.id, task });
    };
    expect(await ask(runs[0], 'right')).toBe(runs[1].id);
    await expect(ask(runs[1], 'left')).rejects.toThrow('require> loops');
    for (const each of runs) await each.operate('kill');
  });
});

test('why a run is still going names the step that it waits for', async () => {
  const run = await start('+load:\n  +a:\n    _retry: { limit: 1, interval: 600 }\n    sh>: exit 1\n');
  await run.reach('+a retrying');
  const { reasons } = translateAll(await why(rig.engine, run.id, admin), 'en');
  expect(reasons).toMatchObject([
    { kind: 'running', message: expect.stringMatching(/^\+a #\d+ is retrying at 2/) },
  ]);
  await run.operate('kill');
});

test('a run that is rerun on a version which is no workflow has no steps', async () => {
  const run = await start('+a:\n  sh>: exit 1\n', { name: 'retyped' });
  await run.ended();
  await publish(rig.engine, {
    project: 'default',
    actor: admin,
    tasks: [{ name: 'retyped', definition: { shell: 'true' } }],
  });
  await run.operate('rerun', { latest: true });
  expect(await run.ended()).toMatchObject({ state: 'succeeded', tree: [] });
});

test('a rerun with the latest code forgets a _retry that the file no longer has', async () => {
  const workflow = await start('_retry: 1\n+a: {fail>: x}', { name: 'retried' });
  expect((await workflow.ended()).tree).toEqual(['+a failed x2']);
  await push('+a: {fail>: x}', { name: 'retried' });
  await workflow.operate('rerun', { latest: true });
  expect((await workflow.ended()).tree).toEqual(['+a failed x3']);
});

test('a file that is disabled at its top runs no step', async () => {
  expect(await run('_disable: true\n+a: {echo>: a}')).toMatchObject({ state: 'succeeded', tree: [] });
});
