import { useRig } from './support/rig';

const rig = useRig();

// A script is forked from a resident bash unless it could tell, so each promise is tried in each way of running.
describe.each([
  ['forked', ''],
  ['in a process of its own', ' # $$'],
  ['from a file', ' # $0'],
])('a script %s', (_, ending) => {
  const run = (shell: string, env?: object, files?: Record<string, string>) =>
    rig.run({ shell: `${shell}\n${ending}`, env }, { files });

  test.each([
    ['echo a; false; echo loaded', 1, 'Line 1 failed: echo a; false; echo loaded'],
    ['echo a\nfalse | tee x\necho loaded', 1, 'Line 2 failed: false | tee x'],
    ['echo a\n\n# why\n  no-such-command x\necho loaded', 127, 'Line 4 failed: no-such-command x'],
    ['echo a\nn=$(false; echo 5)\necho loaded', 1, 'Line 2 failed: n=$(false; echo 5)'],
    ['load() {\n  sh -c "exit 4"\n  echo loaded\n}\necho a\nload', 4, 'Line 2 failed: sh -c "exit 4"'],
    ['echo a; cd /\nset -u -C\ntrap "true" EXIT\nfalse\necho loaded', 1, 'Line 4 failed: false'],
  ])('stops at the first failure of %j, and names its line', async (shell, exitCode, line) => {
    const attempt = await run(shell);
    expect(attempt).toMatchObject({ state: 'failed', exitCode, log: expect.stringMatching(/^a\n/) });
    expect(attempt.message.replace(/^The process exited[^.]*\. /, '')).toBe(line);
    expect(attempt.log).not.toContain('loaded');
  });

  test.each([
    'set +e\nfalse\nexit 1',
    'echo $(false)\nexit 1',
    'true\ntrue\nfalse && true',
    'false || true\nexit 1',
  ])('blames no innocent line of %j', async (shell) => {
    expect((await run(shell)).message).toBe('The process exited with status 1.');
  });

  test('is bash, and may handle its own failures', async () => {
    const shell = `a=(x y); [[ \${a[1]} == y ]] && echo "$#" {1..2}
      false || echo handled; if false; then echo no; fi; set +e; false; cat <(echo 完 '\\t')`;
    expect(await run(shell)).toMatchObject({ state: 'succeeded', log: '0 1 2\nhandled\n完 \\t\n' });
  });

  test('fires its own ERR trap once', async () => {
    const attempt = await run(`trap 'echo "failed at $LINENO"' ERR\n(false)\necho loaded`);
    expect(attempt).toMatchObject({ state: 'failed', log: 'failed at 2\n' });
  });

  test('keeps nothing of the script before it', async () => {
    await run('left=1; f() { :; }; umask 077; set -f; cd /; alias ls=false; trap "" TERM');
    const { log } = await run(
      'echo "${left-none} $(type -t f) ${-//[^f]}"; trap -p TERM; echo $((SECONDS < 9))',
    );
    expect(log).toBe('none  \n1\n');
  });

  test.each(['UID', 'EUID', 'PWD', 'GROUPS', 'SECONDS', 'RANDOM', 'OPTIND', 'HOSTNAME'])(
    'and its children get %s as env gives it',
    async (name) => {
      const attempt = await run(`echo "$${name}"; printenv ${name}`, { [name]: '5' });
      expect(attempt).toMatchObject({ state: 'succeeded', log: '5\n5\n' });
    },
  );

  test('runs although its PATH has no bash', async () => {
    expect((await run('echo "$PATH"', { PATH: '/nowhere' })).log).toBe('/nowhere\n');
  });
});

test('a program gets the variables that bash keeps for itself', async () => {
  const env = { UID: '5', PPID: '6', GROUPS: 'a,b', PWD: 'p', SHELLOPTS: 'errexit', BASH_ENV: 'x' };
  const python = `import os; print(*(os.environ[name] for name in ${JSON.stringify(Object.keys(env))}))`;
  // Not through PATH, where python3 may be a version manager's shell script.
  const attempt = await rig.run({ shell: `#!/usr/bin/python3\n${python}`, env });
  expect(attempt).toMatchObject({ state: 'succeeded', log: '5 6 a,b p errexit x\n' });
});

test.each([
  ['printenv MODE 2>&1', { state: 'succeeded', log: 'x\n' }],
  ['type -t cd', { state: 'succeeded', log: 'builtin\n' }],
  ['time -p true', { state: 'succeeded', log: expect.stringContaining('real') }],
  ['sh -c "exit 4"\n', { exitCode: 4, message: expect.stringContaining('Line 1 failed: sh -c "exit 4"') }],
  ['cd /nowhere', { exitCode: 1, message: expect.stringContaining('Line 1 failed: cd /nowhere') }],
  ['no-such-command', { exitCode: 127, log: expect.stringMatching(/no-such-command: .*not found/) }],
  ['printenv MODE\nfalse', { exitCode: 1, log: 'x\n' }],
  ['printenv MODE && echo then', { state: 'succeeded', log: 'x\nthen\n' }],
])('the short script %j runs as it does under bash -c', async (shell, expected) => {
  expect(await rig.run({ shell, env: { MODE: 'x' } })).toMatchObject(expected);
});

test("a script has its own parameters, and none of the script's before it", async () => {
  const logs = [];
  for (const params of [{ one: 'a', two: 'b' }, { one: 'a', three: '' }, { one: 'c' }, {}])
    logs.push(
      (await rig.run({ shell: "env | grep -E '^(one|two|three)=' | sort | xargs || true", params })).log,
    );
  expect(logs).toEqual(['one=a two=b\n', 'one=a three=\n', 'one=c\n', '\n']);
});

test('a script knows its own process and file', async () => {
  const signalled = await rig.run({ shell: `trap 'echo caught; exit 9' USR1; kill -USR1 $$; echo missed` });
  expect(signalled).toMatchObject({ exitCode: 9, log: 'caught\n' });
  const shell = 'cd "$(dirname "$0")"; if [[ ${BASH_SOURCE[0]} == "$0" ]]; then cat data; fi';
  expect((await rig.run({ shell }, { files: { data: 'here' } })).log).toBe('here');
});

test('a failure in a sourced file is named by that file', async () => {
  const files = { 'lib.sh': 'load() {\n  false\n}\n' };
  const { message } = await rig.run({ shell: 'source lib.sh\nload' }, { files });
  expect(message).toContain('Line 2 of lib.sh failed.');
});

test('the line that failed shows no secret', async () => {
  await rig.setSecret('token', 'hunter2-secret');
  const { message } = await rig.run({ shell: 'true\nfalse "${secret:token}"' });
  expect(message).toContain('Line 2 failed: false "${secret:token}"');
});

test('a #! line chooses the shell and its options', async () => {
  const attempt = await rig.run({ shell: '#!/bin/sh\nfalse; false | true; echo loaded' });
  expect(attempt).toMatchObject({ state: 'succeeded', log: 'loaded\n' });
});

describe('files as git checks them out on Windows', () => {
  const windows = (text: string) => text.replaceAll('\n', '\r\n');
  const files = {
    'load.sh': windows('\uFEFF#!/bin/sh\nprintf "[%s]" one \\\n  two\n. ./conf/vars\nprintf "[%s]" "$A"\n'),
    'plain.sh': windows('printf "[%s]" plain\n'),
    'bin/job': windows('printf "[%s]" job\n'),
    'job.py': windows('#!/usr/bin/env python3\nprint("[py]", end="")\n'),
    'conf/vars': windows('A=a\n'),
    'prod.conf': windows('B=b\n'),
    'env.prod': windows('# Production\n\nexport C=c\n'),
    'nginx.conf': windows('user www;\n'),
    'orders.csv': windows('id\n1\n'),
    'query.sql': windows('SELECT 1\n'),
    'unix.sh': '#!/bin/sh\n# one\n# two\nprintf "%s" "a\r\n"\n',
  };
  const run = (shell: string) => rig.run({ shell }, { files, executable: false });

  test.each([
    ['./load.sh', '[one][two][a]'],
    ['./plain.sh; sh plain.sh; ./job.py', '[plain][plain][py]'],
    ['true && ./bin/job', '[job]'],
    ['source "$PWD/prod.conf"; printf "[%s]" "$B"', '[b]'],
    ['file="$PWD/prod.conf"\n. "$file"; printf "[%s]" "$B"', '[b]'],
    ['stage=prod; . ./${stage}.conf; source env.$stage; printf "[%s]" "$B" "$C"', '[b][c]'],
    ['stage=prod; . ./$stage.conf; cat nginx.conf', 'user www;\r\n'],
    [windows('printf "[%s]" typed\nprintf "[%s]" too\n'), '[typed][too]'],
    [windows('#!/bin/sh\nprintf "[%s]" typed\n'), '[typed]'],
  ])('%j runs as it does from a clean folder', async (shell, log) => {
    expect(await run(shell)).toMatchObject({ state: 'succeeded', log });
  });

  test('data stays byte for byte, and so does a Unix script that holds a CR', async () => {
    const { log } = await run(
      'list=(\n./orders.csv\n)\ncat \\\n  ./query.sql "${list[@]}" prod.conf; ./unix.sh',
    );
    expect(log).toBe('SELECT 1\r\nid\r\n1\r\nB=b\r\na\r\n');
  });
});
