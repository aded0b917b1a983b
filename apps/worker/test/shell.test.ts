import { writeFileSync } from 'node:fs';
import { LOG_HEAD_BYTES, LOG_TAIL_BYTES } from '@daywheel/core/limits';
import { logSize, readLogTail } from '@daywheel/engine/runtime/logs/read';
import { isPlainCommand } from '../src/scripts/plain-command';
import { eventually, isAlive, useRig } from './support/rig';

process.env.DAYWHEEL_SECRET_KEY = 'must-not-be-inherited';
const rig = useRig();

test('a script gets its variables, and its code and both outputs are kept', async () => {
  const shell = 'echo ${bizdate} "$sys_plan_day" $month $MODE; echo err > /dev/stderr; cat; echo 完';
  const attempt = await rig.run({ shell, params: { month: '$[yyyy-MM, -1mon]' }, env: { MODE: "it's" } });
  expect(attempt).toMatchObject({ state: 'succeeded', exitCode: 0 });
  expect(attempt.log).toBe("20230921 2023-09-22 2023-08 it's\nerr\n完\n");
  expect(attempt.code).toContain('echo 20230921');
});

test.each([
  ['exit 3', 3, 'status 3.'],
  ['no-such-command', 127, 'not found'],
  ['kill -9 $$', 137, 'SIGKILL'],
  ['kill -9 0', 137, 'SIGKILL'],
  ['kill -INT $$; sleep 9', 130, 'SIGINT'],
  ['kill -PIPE $$; sleep 9', 141, 'SIGPIPE'],
  ['kill 0; sleep 9', 143, 'SIGTERM'],
  ['echo "unclosed', 2, 'status 2'],
])('`%s` fails with its status, and upsets no later attempt', async (shell, exitCode, message) => {
  const attempt = await rig.run({ shell });
  expect(attempt).toMatchObject({ reason: 'exit_code', exitCode, message: expect.stringContaining(message) });
  expect(await rig.run({ shell: 'echo next' })).toMatchObject({ state: 'succeeded', log: 'next\n' });
});

test("a task inherits nothing of the worker's settings, nor of an earlier task's", async () => {
  await rig.run({ shell: 'true', env: { EARLIER: 'x' } });
  const { log } = await rig.run({ shell: 'env' });
  expect(log).toMatch(/^PATH=/m);
  expect(log).not.toMatch(/DAYWHEEL(?!_VALUES=)|DATABASE_URL|EARLIER|OLDPWD/);
});

describe('a script that only starts a program does what it would under bash', () => {
  // The comment makes it more than a plain command.
  const bothWays = (shell: string, settings = {}) =>
    Promise.all([shell, `${shell} # bash`].map((each) => rig.run({ shell: each, ...settings })));

  test.each([
    'printenv text UPPER sys_plan_day',
    'ls no-such-file',
    'ls -d . > /dev/null',
    'wc -c < /dev/null',
  ])('%s', async (shell) => {
    const text = 'it\'s \\ "$(x)" `x`\nÁ ぁ ト \u0081\u0088 😀';
    const [plain, bash] = await bothWays(shell, { params: { text }, env: { UPPER: text } });
    expect(plain).toMatchObject({ state: bash.state, exitCode: bash.exitCode, log: bash.log });
    expect(plain.log.includes(`${text}\n${text}\n2023-09-22\n`)).toBe(shell.startsWith('printenv'));
  });

  test('a redirection that fails is named in the log', async () => {
    expect(await rig.run({ shell: 'cat < missing' })).toMatchObject({
      reason: 'exit_code',
      log: expect.stringContaining('missing'),
    });
    expect(await rig.run({ shell: 'basename /next' })).toMatchObject({ state: 'succeeded', log: 'next\n' });
  });

  test('a daemon that it starts ends with it', async () => {
    const { state, log } = await rig.run({ shell: 'setsid -f sleep 600' });
    expect([state, log]).toEqual(['succeeded', expect.stringContaining('left processes running')]);
  });

  test('it sees no variable of the one before it', async () => {
    await rig.run({ shell: 'printenv', params: { earlier: 'x' }, env: { EARLIER: 'x' } });
    expect((await rig.run({ shell: 'printenv' })).log).not.toMatch(/earlier|OLDPWD|_daywheel/i);
  });

  test('a program on the path with no #! line is a bash script', () => {
    const { PATH } = process.env;
    writeFileSync(`${rig.folder}/bare`, 'echo {1..3}');
    writeFileSync(`${rig.folder}/marked`, '#!/bin/sh');
    process.env.PATH = `${rig.folder}:${PATH}`;
    const plain = ['bare', 'marked', 'absent'].filter((name) => isPlainCommand(`${name} a >> b`, {}));
    process.env.PATH = PATH;
    expect(plain).toEqual(['marked']);
  });

  test.each([
    'ls *',
    'ls ~',
    'ls $HOME',
    'ls "a"',
    'ls &> a',
    'ls >&a',
    'ls > a 2>&1',
    'cat < /dev/tcp/host/1',
    'cat <<< a',
    './ls',
  ])('`%s` is left to bash', (code) => expect(isPlainCommand(code, {})).toBe(false));
});

test('a value given at run time is data: in the environment, but never in code', async () => {
  const params = { who: '$(echo owned); x' };
  const task = (shell: string) => rig.run({ shell, params: { who: 'me' } }, { params });
  expect((await task('echo "$who"')).log).toBe('$(echo owned); x\n');
  expect(await task('echo ${who}')).toMatchObject({
    reason: 'error',
    message: expect.stringMatching(/environment/),
  });
});

test('a #! line chooses the interpreter, and a script may be longer than an argument', async () => {
  expect((await rig.run({ shell: '#!/usr/bin/env bash\necho {1..3}' })).log).toBe('1 2 3\n');
  expect((await rig.run({ shell: `# ${'x'.repeat(300_000)}\necho long` })).log).toBe('long\n');
});

test.each([
  'echo changed > data',
  'echo ORIGINAL > data',
  'rm data',
  'touch new',
  'chmod -x show',
  'rm ../top',
])("an attempt runs in its task's folder, and the next does not see `%s`", async (change) => {
  const files = { 'etl/data': 'original\n', 'etl/show': '#!/bin/sh\ncat data ../top; ls', top: 'top\n' };
  for (const shell of ['./show', `./show; ${change}`, './show']) {
    const { log } = await rig.run({ shell }, { files, source: 'etl/tasks.yaml' });
    expect(log).toBe('original\ntop\ndata\nshow\n');
  }
});

test.each([
  ['holding its output', '(while :; do echo stray; sleep 0.05; done) &'],
  ['in the background, deaf to SIGTERM', "(trap '' TERM; exec sleep 600) >/dev/null 2>&1 &"],
])('a script that leaves a child %s ends promptly, and the child with it', async (name, child) => {
  const file = name.replace(/\W/g, '');
  const attempt = await rig.run({ shell: `echo done; ${child} echo $! > ${rig.folder}/${file}` });
  expect(attempt).toMatchObject({
    state: 'succeeded',
    log: expect.stringMatching(/^done\n[^]*were stopped/),
  });
  expect((await rig.pids(file)).filter(isAlive)).toEqual([]);
  expect((await rig.run({ shell: 'sleep 0.2; echo next' })).log).toBe('next\n');
});

test("a task that clears the worker's temporary files does not break the next", async () => {
  await rig.run({ shell: 'case $PWD in */daywheel-work-*/*) rm -rf "${PWD%/*}";; esac' });
  expect(await rig.run({ shell: 'echo next' })).toMatchObject({ state: 'succeeded', log: 'next\n' });
});

test('after a timeout no process is alive, though they ignore SIGTERM or make a group or a session of their own', async () => {
  const pids = `${rig.folder}/deaf`;
  const regrouped = process.platform === 'linux' ? 'timeout 600 sleep 600' : 'sleep 600';
  const apart = process.platform === 'linux' ? 'setsid sleep 600' : 'sleep 600';
  const shell = `trap '' TERM; sleep 600 & echo $! >> ${pids}; ${regrouped} & echo $! >> ${pids}; ${apart} & echo $! >> ${pids}; echo $$ >> ${pids}; wait`;
  const attempt = await rig.run({ shell, timeout: '3s' });
  expect(attempt).toMatchObject({ reason: 'timeout', log: expect.stringContaining('timeout of 3s') });
  expect((await rig.pids('deaf', 4)).filter(isAlive)).toEqual([]);
});

test('a kill reaches a child in its own session, although its parent dies at once', async () => {
  const apart = process.platform === 'linux' ? 'setsid' : '';
  const instance = await rig.launch({
    shell: `${apart} sh -c 'echo $$ > ${rig.folder}/apart; exec sleep 600' & wait`,
  });
  const pids = await rig.pids('apart');
  await rig.kill(instance);
  expect(await rig.ended(instance)).toMatchObject({ reason: 'killed' });
  expect(pids.filter(isAlive)).toEqual([]);
});

test('a running attempt shows its log and code; a kill lets it clean up, and spares its neighbour', async () => {
  const shell = `trap 'echo cleaned; exit 0' TERM; echo started; until [ -e ${rig.folder}/go ]; do sleep 0.05; done`;
  const [victim, neighbour] = [await rig.launch({ shell, timeout: '300d' }), await rig.launch({ shell })];
  await eventually(async () =>
    expect(await rig.attemptOf(victim)).toMatchObject({ log: 'started\n', code: shell }),
  );
  await rig.kill(victim);
  expect(await rig.ended(victim)).toMatchObject({
    reason: 'killed',
    log: expect.stringContaining('cleaned'),
  });
  await rig.run({ shell: `touch ${rig.folder}/go` });
  expect(await rig.ended(neighbour)).toMatchObject({ state: 'succeeded', log: 'started\n' });
});

test('NUL bytes, invalid UTF-8 and a character split across writes do not harm a log', async () => {
  const { log } = await rig.run({
    shell: String.raw`printf 'a\000b\377c\345\256'; sleep 0.3; printf '\214\345'`,
  });
  expect(log).toBe('a\0b\uFFFDc完\uFFFD');
});

test('of an endless line, head and tail are kept and the cut is marked', async () => {
  const bytes = 200_000_000;
  const { id, state, log } = await rig.run({ shell: `printf head; head -c ${bytes} /dev/zero; printf tail` });
  const [head, cut, tail] = log.split(/\n\[daywheel\] (\d+) bytes of this log were cut here\n/);
  expect([state, head.slice(0, 4), tail.slice(-4)]).toEqual(['succeeded', 'head', 'tail']);
  expect(head.length + Number(cut) + tail.length).toBe(bytes + 8);
  expect(head.length / LOG_HEAD_BYTES).toBeCloseTo(1, 1);
  expect(tail.length / LOG_TAIL_BYTES).toBeCloseTo(1, 1);
  expect(await logSize(rig.engine, id)).toBe(bytes + 8);
  expect(await readLogTail(rig.engine, id, 4)).toEqual({ text: 'tail', from: bytes + 4, to: bytes + 8 });
});
