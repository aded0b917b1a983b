import { runNow } from '@daywheel/engine/features/publishing/run-now';
import { admin } from '../../../packages/engine/test/support/engine';
import { setPoolLimit } from '@daywheel/engine/scheduling/dispatch/pools';
import { eventually, openRig, useRig } from './support/rig';

const many = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`data/${n % 10}/${n}`, `${n}\n`]));
const files = {
  ...many,
  'etl/note': 'original\n',
  'etl/job': 'echo job\r\n',
  'old/deep/file': '',
  top: 'top\n',
};
const source = 'etl/tasks.yaml';
const LIST = `cd ..; find . ! -name '.daywheel*' ! -path './data/*' | LC_ALL=C sort | xargs; cat etl/note data/*/* | cksum; ls -l top | cut -c1-4`;

describe.each(['sandbox', 'none'] as const)('a large project, with isolation %s', (isolation) => {
  const rig = useRig({ isolation });
  const run = (shell: string, pushed: Record<string, string> = files) =>
    rig.run({ shell }, { files: pushed, source });

  test('shows no attempt what an earlier one changed', async () => {
    const { log } = await run(LIST);
    expect(log).toContain('. ./data ./etl ./etl/job ./etl/note ./old ./old/deep ./old/deep/file ./top\n');
    for (const change of [
      'echo ORIGINAL > etl/note',
      'echo more >> data/3/13',
      'rm -r old; ln -s /tmp old',
      'rm top; mkdir top',
      'chmod +x top',
      'mv old etl/new; mkdir -p locked/in; chmod -R a-w locked',
    ]) {
      expect(await run(`${LIST}; ${change}`)).toMatchObject({ state: 'succeeded', log });
    }
    expect((await run(LIST)).log).toBe(log);
  });

  test('gives attempts that run together their own changes', async () => {
    const met = `${rig.folder}/met`;
    const meet = `echo >> ${met}; until [ "$(wc -l < ${met})" -eq 3 ]; do sleep 0.05; done`;
    const attempts = await Promise.all(
      ['a', 'b', 'c'].map((own) => run(`echo ${own} >> note; ${meet}; cat note`)),
    );
    expect(attempts.map(({ log }) => log)).toEqual(['original\na\n', 'original\nb\n', 'original\nc\n']);
  });

  test('has exactly the files of each push, an earlier one too', async () => {
    const show = `cd ..; find etl old top -type f | LC_ALL=C sort | xargs; cat etl/note`;
    const next = { ...many, 'etl/note': 'edited\n', old: '', 'top/now/folder': '' };
    expect((await run(show)).log).toBe('etl/job etl/note old/deep/file top\noriginal\n');
    expect((await run(show, next)).log).toBe('etl/note old top/now/folder\nedited\n');
    expect((await run('ls ..', { ...many, 'etl/note': '' })).log).toBe('data\netl\n');
    expect((await run(show)).log).toBe('etl/job etl/note old/deep/file top\noriginal\n');
  });

  test('runs a file as a script only for the task that runs it, and names the line that fails', async () => {
    expect(await run('./job\nfalse')).toMatchObject({
      log: 'job\n',
      message: expect.stringContaining('Line 2 failed'),
    });
    expect((await run('cat job')).log).toBe('echo job\r\n');
    expect((await rig.run({ python: 'print(open("note").read())' }, { files, source })).log).toBe(
      'original\n\n',
    );
  });

  test("shares a run's folder between its steps, parallel ones too", async () => {
    const text = `
+both:
  _parallel: true
  +a: {sh>: 'touch a; until [ -e b ]; do sleep 0.05; done'}
  +b: {sh>: 'touch b; until [ -e a ]; do sleep 0.05; done; rm top'}
+then: {sh>: 'ls a b && test ! -e top'}`;
    expect(await rig.run({ workflow: { text } }, { files })).toMatchObject({ state: 'succeeded' });
    expect((await run('cd ..; ls')).log).toBe('data\netl\nold\ntop\n');
  });

  test('writes no file again that an attempt or a push left alone', async () => {
    const born = 'stat -c %z ../data/3/13 2>/dev/null || stat -f %c ../data/3/13';
    const options = { files, source, project: 'other' };
    const { log } = await rig.run({ shell: `${born}; echo changed > note` }, options);
    expect((await rig.run({ shell: born }, options)).log).toBe(log);
    expect((await rig.run({ shell: born }, { ...options, files: { ...files, top: 'new' } })).log).toBe(log);
  });

  if (isolation === 'sandbox' && process.platform === 'linux')
    test("lets a task change nothing beside its folder, and hides it from another project's", async () => {
      const { log } = await run(
        'cd ../..; pwd; touch planted 2>/dev/null || ls ../*/data 2>/dev/null || echo refused',
      );
      expect(log).toMatch(/^\S+\nrefused\n$/);
      const look = `test -e ${log.split('\n')[0]}`;
      expect(await rig.run({ shell: look }, { files, project: 'other' })).toMatchObject({ exitCode: 1 });
    });
});

test('attempts that wait for their files leave the last place to other projects, until the files are there', async () => {
  const rig = await openRig();
  const met = `${rig.folder}/met`;
  const meet = `echo >> ${met}; until [ "$(wc -l < ${met})" -ge 4 ]; do sleep 0.05; done`;
  const worker = await rig.startWorker();
  await rig.run({ shell: 'true' }, { project: 'other' });
  await setPoolLimit(rig.engine, 'default', 0);
  const crowd = [];
  for (let n = 0; n < 5; n++) crowd.push(await rig.launch({ shell: meet }, { files, source }));

  const blocker = rig.engine.orm.createQueryRunner();
  await blocker.query('BEGIN; LOCK blob');
  await setPoolLimit(rig.engine, 'default', null);
  await eventually(async () =>
    expect(await rig.engine.query("SELECT FROM instance WHERE state = 'running'")).toHaveLength(3),
  );
  const [{ taskId }] = await rig.engine.query<{ taskId: number }>(
    'SELECT task_id AS "taskId" FROM instance WHERE project_id = 2',
  );
  const instanceId = await runNow(rig.engine, { taskId, actor: admin });
  expect(await rig.ended(instanceId)).toMatchObject({ state: 'succeeded' });

  await blocker.query('COMMIT');
  await blocker.release();
  for (const id of crowd) expect(await rig.ended(id)).toMatchObject({ state: 'succeeded' });
  await worker.close().then(rig.close);
});
