import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Exchanged } from '@daywheel/engine/scheduling/dispatch/exchange';
import { reapLostWorkers, retireWorker } from '@daywheel/engine/scheduling/dispatch/leases';
import { revokeWorkerToken, storeWorkerToken } from '@daywheel/engine/scheduling/dispatch/worker-tokens';
import { setDrained } from '@daywheel/engine/scheduling/dispatch/workers';
import { noticeRestore } from '@daywheel/engine/scheduling/notice-restore';
import { buildSync } from 'esbuild';
import { startPostgres } from './support/databases';
import { processesWith } from './support/podman';
import { eventually, isAlive, openRig, type Rig } from './support/rig';

const SHORT_LEASES = { renewEvery: 200, duration: 5000, grace: 8000 };
const onLinux = process.platform === 'linux' ? describe : describe.skip;
const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

function closing<T extends { close(): unknown }>(opened: T) {
  cleanUps.push(() => opened.close());
  return opened;
}

function spawnWorker({ folder, server }: Rig, options = {}): ChildProcess {
  buildSync({
    entryPoints: {
      worker: join(__dirname, 'support/worker-process.ts'),
      'sign-off': join(__dirname, '../src/server/sign-off-main.ts'),
    },
    outdir: folder,
    bundle: true,
    platform: 'node',
    // Only workflows load it, and as text.
    external: ['moment'],
    logLevel: 'error',
  });
  const settings = JSON.stringify({ servers: server.forWorker.servers, workDir: folder, ...options });
  const worker = spawn(process.execPath, [join(folder, 'worker.js'), settings], { stdio: 'ignore' });
  cleanUps.push(() => worker.kill('SIGKILL'));
  return worker;
}

/** Starts an attempt whose processes ignore SIGTERM. On Linux one of them is in a session of its own. */
async function launchStubborn(rig: Rig) {
  const apart = process.platform === 'linux' ? 'setsid' : '';
  const child = `${apart} sh -c 'echo $$ >> ${rig.folder}/pids; exec sleep 600'`;
  const shell = `trap '' TERM; pwd > ${rig.folder}/cwd; ${child} & echo $$ >> ${rig.folder}/pids; wait`;
  const instance = await rig.launch({ shell, rerun: { mode: 'never' } });
  return { instance, pids: await rig.pids('pids', 2) };
}

const declaredLost = (rig: Rig, instance: number) =>
  eventually(async () => {
    await reapLostWorkers(rig.engine);
    expect(await rig.attemptOf(instance)).toMatchObject({ state: 'failed', reason: 'worker_lost' });
  });

const untilFile = (rig: Rig, name: string) => `until [ -e ${rig.folder}/${name} ]; do sleep 0.05; done`;

test('the processes and files of a worker that is killed go with it, and its watchdog says so at once', async () => {
  const rig = closing(await openRig());
  const worker = spawnWorker(rig, { signOffScript: join(rig.folder, 'sign-off.js') });
  const { instance, pids } = await launchStubborn(rig);
  worker.kill('SIGKILL');
  expect((await rig.ended(instance)).reason).toBe('worker_lost');
  expect(pids.filter(isAlive)).toEqual([]);
  expect(existsSync(readFileSync(`${rig.folder}/cwd`, 'utf8').trim())).toBe(false);
});

test('a worker that comes back empty signs off its dead predecessor, and leaves a living one alone', async () => {
  const rig = closing(await openRig());
  const worker = spawnWorker(rig);
  const { instance, pids } = await launchStubborn(rig);
  worker.kill('SIGSTOP');
  await (await rig.startWorker({ workDir: rig.folder })).close();
  expect((await rig.attemptOf(instance)).state).toBe('running');

  worker.kill('SIGKILL');
  await eventually(async () => {
    await (await rig.startWorker({ workDir: rig.folder })).close();
    expect((await rig.attemptOf(instance)).reason).toBe('worker_lost');
  });
  expect(pids.filter(isAlive)).toEqual([]);
});

onLinux('in a sandbox', () => {
  test('the processes of a worker that is killed together with its watchdog go all the same', async () => {
    const rig = closing(await openRig());
    const worker = spawnWorker(rig);
    const { pids } = await launchStubborn(rig);
    const children = readFileSync(`/proc/${worker.pid}/task/${worker.pid}/children`, 'utf8').split(' ');
    const watchdog = processesWith('daywheel-watchdog').find((pid) => children.includes(String(pid)))!;
    worker.kill('SIGSTOP');
    process.kill(watchdog, 'SIGKILL');
    worker.kill('SIGKILL');
    await eventually(() => expect(pids.filter(isAlive)).toEqual([]));
  });
});

test('a drained worker that was given up is still drained when it comes back', async () => {
  const rig = closing(await openRig());
  closing(await rig.startWorker());
  const live = () => rig.engine.query('SELECT id, drained FROM worker WHERE lease_until IS NOT NULL');
  const [{ id }] = await live();
  await setDrained(rig.engine, id, true);
  await rig.server.restart(() => retireWorker(rig.engine, id));
  await eventually(async () => expect(await live()).toHaveLength(1));
  expect(await live()).toMatchObject([{ drained: true }]);
});

test('a draining worker ends with its lease, though an attempt still waits for its files', async () => {
  const rig = closing(await openRig({ leases: { ...SHORT_LEASES, duration: 3000 } }));
  const worker = closing(await rig.startWorker());
  const query = rig.engine.query.bind(rig.engine);
  const asked = new Promise<void>((resolve) => {
    jest.spyOn(rig.engine, 'query').mockImplementation((text, ...rest) => {
      if (!text.includes('jsonb_each((SELECT manifest')) return query(text, ...rest);
      resolve();
      return new Promise(() => {});
    });
  });
  await rig.launch({ shell: 'cat data' }, { files: { data: 'x' } });
  await asked;
  await rig.server.restart(() => worker.drain());
  expect(worker.underWay()).toEqual([]);
});

test('after an outage longer than the lease, what ended in time is reported, and the rest was killed', async () => {
  const rig = closing(await openRig({ leases: { ...SHORT_LEASES, duration: 3000 } }));
  closing(await rig.startWorker());
  const ask = (gate: string) =>
    rig.launch({ shell: `echo $$ >> ${rig.folder}/pids; ${untilFile(rig, gate)}; echo done` });
  const instances = [await ask('away'), await ask('never')];
  const pids = await rig.pids('pids', 2);
  await rig.server.restart(async () => {
    writeFileSync(`${rig.folder}/away`, '');
    await eventually(() => expect(pids.filter(isAlive)).toEqual([]));
  });
  expect(await Promise.all(instances.map(rig.ended))).toMatchObject([
    { state: 'succeeded', log: 'done\n' },
    { reason: 'worker_lost' },
  ]);
  expect((await rig.run({ shell: 'true' })).state).toBe('succeeded');
});

test('an order to kill that is given while the worker has no server reaches it afterwards', async () => {
  const rig = closing(await openRig({ leases: { renewEvery: 60_000 } }));
  closing(await rig.startWorker());
  const instance = await rig.launch({ shell: `echo $$ >> ${rig.folder}/pids; sleep 600` });
  await rig.pids('pids');
  await rig.server.restart(() => rig.kill(instance));
  expect((await rig.ended(instance)).reason).toBe('killed');
});

test('an attempt whose result a failover has lost does not run again', async () => {
  const rig = closing(await openRig());
  closing(await rig.startWorker());
  const instance = await rig.launch({ shell: `echo $$ >> ${rig.folder}/pids`, rerun: { mode: 'never' } });
  await rig.ended(instance);
  await rig.server.restart(() =>
    rig.engine.query(
      "WITH a AS (UPDATE attempt SET ended_at = NULL) UPDATE instance SET state = 'running', ended_at = NULL",
    ),
  );
  expect(await rig.ended(instance)).toMatchObject({
    reason: 'worker_lost',
    message: expect.stringMatching(/lost its result/),
  });
  await rig.pids('pids', 1);
});

test('a worker whose token is revoked kills its attempts and ends, saying why', async () => {
  const rig = closing(await openRig());
  const { id, token } = await storeWorkerToken(rig.engine, {
    pool: 'default',
    name: 'a',
    createdBy: 'admin',
  });
  const worker = closing(await rig.startWorker({ servers: { urls: [rig.server.url], token } }));
  await rig.launch({ shell: `echo $$ >> ${rig.folder}/pids; sleep 600` });
  const pids = await rig.pids('pids');
  await revokeWorkerToken(rig.engine, id);
  await expect(worker.ended).rejects.toThrow(/was revoked/);
  expect(pids.filter(isAlive)).toEqual([]);
});

test('after a restore a worker keeps no attempt, since their ids will be given out again', async () => {
  const rig = closing(await openRig());
  closing(await rig.startWorker());
  await rig.launch({ shell: `echo $$ >> ${rig.folder}/pids; sleep 600` });
  const pids = await rig.pids('pids');
  await rig.server.restart(() => noticeRestore(rig.engine, true));
  await eventually(() => expect(pids.filter(isAlive)).toEqual([]));
  expect((await rig.run({ shell: 'true' })).state).toBe('succeeded');
});

test("a frozen worker's processes are gone before its attempt counts as lost, and once thawed it works again", async () => {
  const rig = closing(await openRig({ leases: SHORT_LEASES }));
  const worker = spawnWorker(rig);
  const { instance, pids } = await launchStubborn(rig);
  worker.kill('SIGSTOP');
  await declaredLost(rig, instance);
  expect(pids.filter(isAlive)).toEqual([]);

  worker.kill('SIGCONT');
  expect((await rig.run({ shell: 'echo again' })).log).toBe('again\n');
  expect((await rig.attemptOf(instance)).reason).toBe('worker_lost');
  expect(await rig.pids('pids', 2)).toEqual(pids);
});

test('a worker whose database is slow to register it keeps its first lease', async () => {
  const rig = closing(await openRig());
  const instance = await rig.launch({ shell: 'echo once', rerun: { mode: 'never' } });
  await rig.engine.orm.transaction(async (tx) => {
    await tx.query('LOCK TABLE worker');
    const starting = rig.startWorker();
    cleanUps.push(async () => (await starting).close());
    const waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'worker'::regclass";
    await eventually(async () => expect(await tx.query(waiting)).not.toEqual([]));
  });
  expect(await rig.ended(instance)).toMatchObject({ state: 'succeeded', log: 'once\n' });
  expect(await rig.engine.query('SELECT id FROM worker')).toHaveLength(1);
});

describe('when PostgreSQL is down', () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.close());

  test('past the lease, the worker kills its attempts, and registers afresh afterwards', async () => {
    const rig = closing(await openRig({ databaseUrl: postgres.url, leases: SHORT_LEASES }));
    closing(await rig.startWorker());
    const { instance, pids } = await launchStubborn(rig);
    await postgres.restart(() => eventually(() => expect(pids.filter(isAlive)).toEqual([])));
    expect((await rig.ended(instance)).reason).toBe('worker_lost');
    expect((await rig.run({ shell: 'true' })).state).toBe('succeeded');
  });

  test('within the lease, attempts carry on, and their results and logs arrive', async () => {
    const rig = closing(await openRig({ databaseUrl: postgres.url }));
    closing(await rig.startWorker());
    const script = (name: string) => `echo $$ >> ${rig.folder}/pids; ${untilFile(rig, 'down')}; ${name}`;
    const instances = [
      await rig.launch({ shell: script('echo meanwhile') }),
      await rig.launch({ shell: script('true') }),
    ];
    const pids = await rig.pids('pids', 2);
    await postgres.restart(async () => {
      writeFileSync(`${rig.folder}/down`, '');
      await eventually(() => expect(pids.filter(isAlive)).toEqual([]));
    });
    expect(await Promise.all(instances.map(rig.ended))).toMatchObject([
      { state: 'succeeded', log: 'meanwhile\n' },
      { state: 'succeeded', log: '' },
    ]);
  });
});

test('a claim whose reply is lost runs all the same, once', async () => {
  const rig = closing(await openRig());
  const instance = await rig.launch({ shell: `echo $$ >> ${rig.folder}/pids` });
  const transact = rig.engine.transact.bind(rig.engine);
  const losing = jest.spyOn(rig.engine, 'transact').mockImplementation(async (work) => {
    const result = await transact(work);
    if (!(result as Exchanged | undefined)?.claims?.length) return result;
    losing.mockRestore();
    throw new Error('Connection terminated');
  });
  closing(await rig.startWorker());
  expect((await rig.ended(instance)).state).toBe('succeeded');
  expect(await rig.pids('pids')).toHaveLength(1);
});

test('a draining worker finishes its attempts and takes no more; a closing one stops them', async () => {
  const rig = closing(await openRig());
  const worker = closing(await rig.startWorker());
  const script = (name: string) => `echo $$ >> ${rig.folder}/pids; ${untilFile(rig, name)}`;
  const [quick, slow] = [
    await rig.launch({ shell: script('go') }),
    await rig.launch({ shell: script('never') }),
  ];
  const pids = await rig.pids('pids', 2);
  const drained = worker.drain();
  const late = await rig.launch({ shell: 'true' });
  writeFileSync(`${rig.folder}/go`, '');
  expect((await rig.ended(quick)).state).toBe('succeeded');

  await Promise.all([worker.close(), drained]);
  expect(pids.filter(isAlive)).toEqual([]);
  expect((await rig.attemptOf(slow)).reason).toBe('worker_lost');
  expect(await rig.engine.query('SELECT state FROM instance WHERE id = $1', [late])).toEqual([
    { state: 'queued' },
  ]);
  expect(await rig.engine.query('SELECT lease_until FROM worker')).toEqual([{ lease_until: null }]);
});

test('a result that the database refuses holds up no other, and its code does not run again', async () => {
  const rig = closing(await openRig());
  const refuse = (name: string, condition: string) =>
    rig.engine.query(`ALTER TABLE attempt ADD CONSTRAINT ${name} CHECK ((${condition}) IS NOT TRUE)`);
  const always = await rig.launch({ shell: `echo $$ >> ${rig.folder}/pids` });
  await refuse('seven', 'exit_code = 7');
  await refuse('always', `instance_id = ${always} AND ended_at IS NOT NULL`);
  const seven = await rig.launch({ shell: 'exit 7' });
  closing(await rig.startWorker());

  expect(await rig.ended(seven)).toMatchObject({
    reason: 'error',
    message: expect.stringMatching(/not be recorded/),
  });
  await rig.pids('pids');
  expect((await rig.run({ shell: 'true' })).state).toBe('succeeded');
  await rig.engine.query('ALTER TABLE attempt DROP CONSTRAINT always');
  expect((await rig.ended(always)).state).toBe('succeeded');
  expect(await rig.pids('pids')).toHaveLength(1);
});
