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

test("an interpreter is a virtual environment's folder or its program, whose other commands are found too", async () => {
  const venv = `${rig.folder}/my venv`;
  await rig.run({ shell: `python3 -m venv --without-pip '${venv}'` });
  const code = 'import shutil, sys\nprint(sys.prefix, shutil.which("python3"))';
  for (const interpreter of [venv, `${venv}/bin/python`])
    expect((await rig.run({ python: { code, interpreter } })).log).toBe(`${venv} ${venv}/bin/python3\n`);
  const files = { 'env/bin/python': '#!/bin/sh\nexec python3 "$@"', 'env/bin/tool': '#!/bin/sh\necho found' };
  const moves = 'import os\nos.chdir("/")\nos.system("tool")';
  expect((await rig.run({ python: { code: moves, interpreter: 'env' } }, { files })).log).toBe('found\n');
  const absent = await rig.run({ python: { code, interpreter: '/opt/none' } });
  expect(absent).toMatchObject({ exitCode: 127, log: expect.stringContaining('/opt/none') });
});
