import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Containers } from '../src/containers/containers';
import { findEngine } from '../src/containers/find-engine';
import { WorkRoot } from '../src/files/work-root';
import { Watchdog } from '../src/process/watchdog';
import { openPodman, processesWith, withLibraries, withPodman } from './support/podman';
import { CANARY, eventually, useRig } from './support/rig';

const image = 'localhost/small';
const FULL = 'localhost/full';
const DASH = 'localhost/dash';
const MB = 2 ** 20;
const limits = { memory: 100 * MB, processes: 40 };
const PYTHON = '/usr/bin/python3';
const LIST_MODULES =
  'import ast, os, re, resource, sys; print(*{getattr(m, "__file__", None) or sys.executable for m in sys.modules.values()})';

/** A command line that no other test has. */
const sleeper = (mark: number) => `sleep 600.${process.pid}${mark}`;
const sleeping = (mark: number) => processesWith(sleeper(mark).replace(' ', '\0'));

withPodman('a task with an image', () => {
  let podman: ReturnType<typeof openPodman>;
  beforeAll(() => {
    podman = openPodman();
    Object.assign(process.env, podman.env, { WORKER_MARK: 'of-the-worker', ftp_proxy: 'of-the-worker' });
    podman.makeImage(image, {
      changes: ['USER=0', 'ENTRYPOINT=/bin/false', 'VOLUME=/kept', 'ENV=PATH=/of-image:/bin'],
    });
    const modules = execFileSync(PYTHON, ['-S', '-c', LIST_MODULES], { encoding: 'utf8' }).trim().split(' ');
    podman.makeImage(FULL, {
      files: [...withLibraries('/usr/bin/bash', PYTHON), ...modules],
      sh: '/usr/bin/bash',
    });
    podman.makeImage(DASH, { files: withLibraries('/usr/bin/dash'), sh: '/usr/bin/dash' });
  });
  const rig = useRig({ containerEngine: 'podman', limits });
  afterAll(() => podman.close());

  const printed = (instance: number, text: string) =>
    eventually(async () => expect((await rig.attemptOf(instance)).log).toContain(text));

  test("gets its files, variables and secrets, and the image's own PATH", async () => {
    // Podman's keys for leaving a container.
    const secret = `${CANARY}\x10\x11`;
    await rig.setSecret('key', secret);
    const shell = `cat ../data.txt; ./tool.sh; echo \${sys_plan_day} "$GREETING" $PATH > /dev/stderr
      printf %s "\${secret:key}" | cmp - expected; printf %s "$KEY" | cmp - expected; echo "$KEY"
      touch new "$(mktemp)" ~/new; mkdir -p "$XDG_CACHE_HOME/tool"; cat`;
    const env = { GREETING: "it's 你好", KEY: '${secret:key}', PATH: '/own:${PATH}', UID: '7' };
    const files = {
      'data.txt': 'data\n',
      'jobs/tool.sh': '#!/bin/sh\r\necho tool\r\n',
      'jobs/expected': secret,
    };
    const { state, log } = await rig.run({ image, shell, env }, { files, source: 'jobs/tasks.yaml' });
    expect([state, log]).toEqual([
      'succeeded',
      "data\ntool\n2023-09-22 it's 你好 /own:/of-image:/bin\n***\n",
    ]);
    expect(podman.run('volume', 'ls', '--quiet')).toBe('');
  });

  test("stops at the first failure, under bash or without it, and keeps the script's own status", async () => {
    const shell = 'echo one\n(exit 125) | cat\necho two';
    const [sh, bash] = await Promise.all([rig.run({ image, shell }), rig.run({ image: FULL, shell })]);
    for (const attempt of [sh, bash])
      expect(attempt).toMatchObject({ reason: 'exit_code', exitCode: 125, log: 'one\n' });
    expect(bash.message).toContain('(exit 125) | cat');
  });

  test("runs Python with the image's interpreter", async () => {
    await rig.setSecret('word', 'sesame-street');
    const python =
      'import os, beside\nprint(beside.name, len("${secret:word}"), os.path.exists("/usr/bin/podman"))';
    const files = { 'beside.py': 'name = "beside"' };
    expect((await rig.run({ image: FULL, python }, { files })).log).toBe('beside 13 False\n');
  });

  test('sees the files of a large project, which a plain task gets as a mount', async () => {
    const files = { 'large.bin': Buffer.alloc(2 * MB) };
    const attempts = await Promise.all([
      rig.run({ shell: 'wc -c < large.bin' }, { files }),
      rig.run({ image, shell: 'wc -c < large.bin' }, { files }),
      rig.run({ image: FULL, python: 'import os; print(os.path.getsize("large.bin"))' }, { files }),
    ]);
    expect(attempts.map(({ log }) => Number(log))).toEqual([2 * MB, 2 * MB, 2 * MB]);
  });

  test('has all of a long output in its log, and leaves no daemon', async () => {
    const { log } = await rig.run({ image, shell: `setsid ${sleeper(1)} & seq 300000` });
    const lines = Array.from({ length: 300_000 }, (_, index) => `${index + 1}\n`).join('');
    expect(log === `${lines}\n[daywheel] The script left processes running; they were stopped.\n`).toBe(true);
    expect(sleeping(1)).toEqual([]);
  });

  test("is not root, has no rights, and sees nothing of the worker's or of another project's", async () => {
    await rig.run({ shell: 'mkdir -p $XDG_CACHE_HOME; touch $XDG_CACHE_HOME/theirs' }, { project: 'other' });
    const shell = `id -u; grep -E '^(CapBnd|CapEff|NoNewPrivs)' /proc/self/status | tr -d '\\t'
      cat /proc/*/environ 2>&- | grep -c of-the-worker || :
      find / -path /proc -prune -o -path /sys -prune -o \\( -name theirs -o -type s \\) -print 2>/dev/null || :
      ls ${rig.folder} 2>/dev/null || echo no folder of the machine`;
    expect((await rig.run({ image, shell })).log).toBe(
      '65534\nCapEff:0000000000000000\nCapBnd:0000000000000000\nNoNewPrivs:1\n0\nno folder of the machine\n',
    );
  });

  test("follows a link in its project's folders only inside the image", async () => {
    writeFileSync(join(rig.folder, 'outside'), 'outside');
    await rig.run({ shell: `mkdir -p $XDG_CACHE_HOME; ln -s ${rig.folder} $XDG_CACHE_HOME/link` });
    const { log } = await rig.run({
      image,
      shell: 'readlink $XDG_CACHE_HOME/link; cat $XDG_CACHE_HOME/link/outside',
    });
    expect(log).toMatch(new RegExp(`^${rig.folder}\n.*No such file`));
  });

  test("cannot be given a forged image or setting by a plain task, even where the account may write to the engine's files", async () => {
    const paths = [join(podman.folder, 'storage'), join(podman.folder, 'run'), podman.env.CONTAINERS_CONF];
    for (const path of paths) chmodSync(path, 0o777);
    const tries = [
      `touch ${paths[0]}/x`,
      `ls ${paths[0]}/vfs-images`,
      `touch ${paths[1]}/x`,
      `grep -q runc ${paths[2]}`,
    ];
    const shell = tries.map((line) => `${line} >/dev/null 2>&1 && echo open || echo closed`).join('\n');
    expect((await rig.run({ shell })).log).toBe('closed\n'.repeat(4));
    expect(spawnSync('sh', ['-c', tries[0]], { uid: 65_534, gid: 65_534 }).status).toBe(0);
  });

  test.each([image, DASH, FULL])(
    "in %s, keeps secrets from command lines and the engine's records, and gives SIGTERM to every process at a kill",
    async (name) => {
      const secret = `only-in-memory-${process.pid}`;
      await rig.setSecret('hidden', secret);
      const shell = `echo \${secret:hidden}; sh -c 'trap "sleep 0.4; echo tidied; exit" TERM; echo up; ${sleeper(2)} & wait' & wait`;
      const instance = await rig.launch({ image: name, shell, env: { KEY: '${secret:hidden}', PPID: '1' } });
      await printed(instance, 'up');
      expect(processesWith(secret, 'environ')).not.toEqual([]);
      expect(processesWith(secret)).toEqual([]);
      expect(podman.run('inspect', ...podman.containers())).not.toContain(secret);
      expect(spawnSync('grep', ['-rqF', '--devices=skip', secret, podman.folder]).status).toBe(1);

      await rig.kill(instance);
      expect(await rig.ended(instance)).toMatchObject({
        reason: 'killed',
        log: expect.stringContaining('tidied'),
      });
      expect(sleeping(2)).toEqual([]);
    },
  );

  test('is gone when its timeout is reported, though it ignores SIGTERM and has killed all else in the container', async () => {
    const instance = await rig.launch({
      image,
      shell: `trap '' TERM; kill -KILL -1; ${sleeper(3)}`,
      timeout: '3s',
    });
    await eventually(() => expect(sleeping(3)).toHaveLength(1));
    expect(await rig.ended(instance)).toMatchObject({ reason: 'timeout' });
    expect(sleeping(3)).toEqual([]);
  });

  const eat = (megabytes: number) => `dd if=/dev/zero of=/dev/null bs=${megabytes}M count=1`;
  test.each([
    [
      { shell: eat(60), resources: { memory: '32MB' } },
      /more than 32MB of memory. The task's resources.memory/,
    ],
    [{ shell: eat(150) }, /more than 100MB of memory. The worker's --task-memory/],
    [
      { shell: eat(150), resources: { memory: '1GB' } },
      /more than 100MB of memory. The worker's --task-memory/,
    ],
    [
      { shell: 'head -c 60000000 /dev/zero > /dev/shm/held', resources: { memory: '32MB' } },
      /more than 32MB/,
    ],
    [{ shell: 'for n in $(seq 60); do sleep 50 & done; wait' }, /more than 40 processes/],
  ])('%j fails with the limit as its message', async (definition, message) => {
    expect((await rig.run({ image, ...definition })).message).toMatch(message);
  });

  test('may use what is within its limits, and gets its share of a CPU', async () => {
    const quota = 'cat /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu/cpu.cfs_quota_us 2>/dev/null || :';
    const attempt = await rig.run({
      image,
      shell: `${eat(60)} 2>/dev/null; ${quota}`,
      resources: { cpus: 0.5 },
    });
    expect(attempt).toMatchObject({ state: 'succeeded', log: expect.stringMatching(/^50000\b/) });
  });

  test('says so when its image cannot be had, or has no shell', async () => {
    const registry = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
    await once(registry, 'listening');
    const absent = `127.0.0.1:${(registry.address() as AddressInfo).port}/absent`;
    const { message } = await rig.run({ image: absent, shell: 'true' }).finally(() => registry.close());
    expect(message).toContain(`The image ${absent} could not be pulled: `);

    podman.makeImage('localhost/bare', { sh: null });
    expect((await rig.run({ image: 'localhost/bare', shell: 'true' })).message).toContain('needs /bin/sh');
  });

  test('has left no container behind, however it ended', () => {
    expect(podman.containers()).toEqual([]);
  });

  test('is removed by the watchdog of a worker that stays silent', async () => {
    const { log } = rig.engine;
    const parent = join(rig.folder, 'work');
    const root = await WorkRoot.create({
      parent,
      installation: 'test',
      user: undefined,
      isOpenToUser: false,
      log,
    });
    const watchdog = await Watchdog.start(root.path, { held: 0, command: [], env: {} });
    const found = await findEngine({ containerEngine: 'podman' });
    const containers = await Containers.open({ found, root, watchdog, limits, log });
    const { signal } = new AbortController();
    const container = await containers.prepare({ image, projectId: 1, home: '/', signal, note: () => {} });
    const command = ['sh', '-c', `kill -KILL -1; ${sleeper(4)}`];
    const running = containers.run(container, { command, env: {}, cwd: '/', signal, onOutput: () => {} });
    await eventually(() => expect(sleeping(4)).toHaveLength(1));

    watchdog.allowUntil(performance.now());
    // Nothing else runs in this process meanwhile, as in a frozen worker.
    execFileSync('timeout', ['30', 'sh', '-c', 'while [ -e "$0" ]; do sleep 0.05; done', root.path]);
    expect([sleeping(4), podman.containers()]).toEqual([[], []]);
    await running;
  });
});
