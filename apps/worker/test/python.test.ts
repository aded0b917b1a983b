import { useRig } from './support/rig';

const rig = useRig();

test("inline code gets its variables, and imports from the task's folder", async () => {
  const python = 'import os, names\nprint("${bizdate}", os.environ["sys_plan_day"], names.first)';
  const attempt = await rig.run(
    { python },
    { files: { 'etl/names.py': 'first = "张"' }, source: 'etl/tasks.yaml' },
  );
  expect(attempt).toMatchObject({ state: 'succeeded', log: '20230921 2023-09-22 张\n' });
});

test('a file is rendered too, and its exception fails the attempt with a traceback', async () => {
  const files = { 'jobs/load.py': 'print(${bizdate})\nraise ValueError("no rows")\n' };
  const attempt = await rig.run({ python: { file: 'jobs/load.py' } }, { files });
  expect(attempt).toMatchObject({ reason: 'exit_code', exitCode: 1 });
  expect(attempt.log).toMatch(/^20230921\n[^]*load.py", line 2[^]*ValueError: no rows/);
});

test('a file that is absent, or outside the project, is named', async () => {
  expect((await rig.run({ python: { file: 'absent.py' } })).message).toContain('do not include absent.py');
  expect((await rig.run({ python: { file: '../up.py' } })).message).toContain('outside the project');
});
