import { execFileSync } from 'node:child_process';
import { openPodman, processesWith, withPodman } from '../apps/worker/test/support/podman';
import { eventually } from '../packages/engine/test/support/engine';
import { spawnDaywheel } from './support/command';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

const image = 'localhost/small';
const SLEEP = `sleep 600.${process.pid}`;
const sleeping = () => processesWith(SLEEP.replace(' ', '\0'));

withPodman('containers', () => {
  let podman: ReturnType<typeof openPodman>;
  let product: Product;
  let pushed: string;
  const workers: ReturnType<typeof spawnDaywheel>[] = [];

  async function startWorker() {
    const env = { ...podman.env, DAYWHEEL_DATA_DIR: product.dataDir };
    const worker = spawnDaywheel(['worker', '--container-engine', 'auto'], { env });
    workers.push(worker);
    const pid = worker.process.pid!;
    await eventually(async () =>
      expect(await product.json('workers')).toContainEqual(expect.objectContaining({ pid })),
    );
    return pid;
  }

  async function run(task: string) {
    await product.run('run', task);
    await eventually(() => expect(sleeping()).toHaveLength(1));
  }

  function watchdogOf(worker: number) {
    const children = execFileSync('ps', ['-o', 'pid=', '--ppid', String(worker)], { encoding: 'utf8' });
    return processesWith('daywheel-watchdog').find((pid) => children.split('\n').map(Number).includes(pid))!;
  }

  beforeAll(async () => {
    podman = openPodman();
    podman.makeImage(image);
    product = await startProduct();
    const lasting = (shell: string) => ({ image, shell, rerun: { mode: 'never' } });
    const tasks = {
      boxed: { image, shell: 'test -d /daywheel', resources: { memory: '64m' } },
      plain: { shell: 'true' },
      // It first kills the process that would end it when its input closes.
      stubborn: lasting(`kill -KILL -1; ${SLEEP}`),
      stubborn_too: lasting(`kill -KILL -1; ${SLEEP}`),
      ordinary: lasting(SLEEP),
    };
    const folder = temporaryFolder({ 'tasks.yaml': JSON.stringify({ tasks }) });
    pushed = (await product.cli(['push', folder, '--yes'])).stderr;
  });
  afterAll(async () => {
    await Promise.all(workers.map((worker) => worker.stop('SIGKILL')));
    await cleanUp();
    podman.close();
  });

  test('a task waits for a worker with an engine, and the push, why and attention say so', async () => {
    expect(pushed).toMatch(/No worker of the pool default can run containers/);
    await product.run('run', 'boxed');
    expect(await product.runTask('plain')).toMatchObject({ state: 'succeeded' });
    const [held] = await product.json<{ id: number }>('instances', '--task', 'boxed');
    expect(held).toMatchObject({ state: 'queued' });
    expect(await product.run('why', String(held.id))).toMatch(
      /cannot run containers.*--container-engine none/,
    );
    expect(await product.run('attention')).toContain('cannot run containers');

    await startWorker();
    await eventually(async () =>
      expect(await product.json('instances', '--task', 'boxed')).toMatchObject([{ state: 'succeeded' }]),
    );
  });

  test("a killed worker's container goes with it", async () => {
    await run('stubborn');
    await workers.at(-1)!.stop('SIGKILL');
    await eventually(() => expect([sleeping(), podman.containers()]).toEqual([[], []]));
  });

  test('killed along with its watchdog, a worker leaves no container past the start of the next', async () => {
    const worker = await startWorker();
    await run('stubborn_too');
    const [stubborn] = sleeping();
    await product.run('run', 'ordinary');
    await eventually(() => expect(sleeping()).toHaveLength(2));
    const watchdog = watchdogOf(worker);
    process.kill(worker, 'SIGSTOP');
    for (const pid of [watchdog, worker]) process.kill(pid, 'SIGKILL');
    await eventually(() => expect(sleeping()).toEqual([stubborn]));

    await startWorker();
    expect([sleeping(), podman.containers()]).toEqual([[], []]);
  });
});
