import { setTimeout as delay } from 'node:timers/promises';
import { temporaryFolder } from '../../e2e/support/folders';
import { cleanUp } from '../../e2e/support/product';
import { Bystander } from '../support/bystander';
import { duration, type Figure, median, percentile, whole } from '../support/figures';
import { layers, many, tasksOf } from '../support/graphs';
import { dateIn, Rig, taskFile, type Tasks } from '../support/rig';
import { Stamps } from '../support/stamps';

const PROJECT = 'loud';
const EVERY_MINUTE = { virtual: true, schedule: { cron: '* * * * *' } };

/** Gets ready, and gives what is then done beside the bystander. */
type Scenario = (rig: Rig) => Promise<() => Promise<unknown>>;

// Large requests go through the CLI, so that the benchmark's own process stays free to watch.
const cli = (rig: Rig, ...args: string[]): Promise<string> =>
  rig.product.run(...args, '--project', PROJECT, '--yes');
const folderOf = (tasks: Tasks): string => temporaryFolder({ 'tasks.yaml': taskFile(tasks) });

const nothing: Scenario = () => Promise.resolve(() => delay(10_000));

const backfillPreview: Scenario = async (rig) => {
  const feeders = many(100, () => EVERY_MINUTE);
  const day = { virtual: true, schedule: { daily: '02:00' }, depends_on: Object.keys(feeders) };
  await cli(rig, 'push', folderOf({ ...feeders, day }));
  return () => cli(rig, 'backfill', 'day', '--from', dateIn(-365), '--to', dateIn(-1), '--dry-run');
};

const largeBackfill: Scenario = async (rig) => {
  await cli(rig, 'push', folderOf({ tick: { schedule: EVERY_MINUTE.schedule, shell: 'true' } }));
  return async () => {
    await cli(rig, 'backfill', 'tick', '--from', dateIn(-347), '--to', dateIn(-1));
    await rig.until('SELECT FROM backfill_batch HAVING sum(size) < 400000');
    const [backfill] = await rig.sql<{ id: number }>('SELECT id FROM backfill');
    for (const action of ['pause', 'resume', 'cancel'])
      await cli(rig, 'backfills', action, `${backfill!.id}`);
  };
};

const largePush =
  (...flags: string[]): Scenario =>
  (rig) => {
    const folder = folderOf(tasksOf(layers(190, 1000, 1), { shell: 'true', schedule: { daily: '02:00' } }));
    return Promise.resolve(() => cli(rig, 'push', folder, ...flags));
  };

const largePull: Scenario = async (rig) => {
  await (
    await largePush()(rig)
  )();
  return () => rig.product.run('pull', temporaryFolder(), '--project', PROJECT);
};

const monthOverMinutes: Scenario = (rig) => {
  const feeders = many(50, () => EVERY_MINUTE);
  const month = {
    virtual: true,
    schedule: { cron: `0 2 ${Number(dateIn(1).slice(-2))} * *` },
    depends_on: Object.keys(feeders).map((task) => ({ task, match: 'since_previous' })),
  };
  const folder = folderOf({ ...feeders, month });
  return Promise.resolve(() => cli(rig, 'push', folder).then(() => rig.generateTomorrow(PROJECT)));
};

const largeChanges: Scenario = async (rig) => {
  const version = (shell: string, minute: number): string =>
    folderOf(tasksOf(layers(10, 1000, 2), { shell, schedule: { cron: `${minute} 0-9 * * *` } }));
  const [first, newCode, newSchedule] = [version('true', 0), version('echo', 0), version('echo', 30)];
  await cli(rig, 'push', first);
  await rig.generateTomorrow(PROJECT);
  return async () => {
    for (const folder of [newCode, newSchedule]) await cli(rig, 'push', folder);
    for (const operation of ['pause', 'start'] as const) {
      const request = { params: { project: PROJECT }, body: { operation, filter: {} } };
      await rig.api.call('POST /projects/:project/task-operations', request);
    }
  };
};

/** Tasks that are all due at once, watched from then until each has written its stamp. */
function atOnce(
  count: number,
  script: (stamp: string) => string,
  files: Record<string, string> = {},
): Scenario {
  return async (rig) => {
    const stamps = new Stamps();
    const planTime = await rig.schedule(
      PROJECT,
      many(count, () => ({ shell: script(stamps.command) })),
      { files },
    );
    await delay(planTime - Date.now());
    return () => stamps.read(count);
  };
}

const manyFiles = (): Record<string, string> =>
  Object.fromEntries(
    Array.from({ length: 25_000 }, (_, n) => [`models/${n % 100}/${n}.sql`, `SELECT ${n};\n`]),
  );

const crowd: Scenario = async (rig) => {
  const tasks = many(5, () => ({
    schedule: EVERY_MINUTE.schedule,
    shell: 'sleep 0.05',
    max_active: 10_000,
    depends_on: ['top'],
  }));
  await cli(rig, 'push', folderOf({ top: { virtual: true, schedule: { daily: '00:00' } }, ...tasks }));
  return async () => {
    const body = {
      task: 'top',
      ranges: [{ from: dateIn(-7), to: dateIn(-1) }],
      downstream: 'all' as const,
      daysAtOnce: 7,
    };
    await rig.api.call('POST /projects/:project/backfills', { params: { project: PROJECT }, body });
    await delay(15_000);
  };
};

const SCENARIOS: [what: string, concurrency: number, scenario: () => Scenario][] = [
  ['does nothing', 16, () => nothing],
  ['previews a 365-day backfill of a daily task over 100 minute tasks', 16, () => backfillPreview],
  ['starts, pauses, resumes and cancels a backfill of 500,000 instances', 16, () => largeBackfill],
  ['runs `push --dry-run` of 190,000 tasks', 16, () => largePush('--dry-run')],
  ['pushes 190,000 tasks', 16, () => largePush()],
  ['pulls 190,000 tasks', 16, () => largePull],
  ['publishes a monthly task over 50 minute tasks, with `since_previous`', 16, () => monthOverMinutes],
  ['changes the code and the schedule of 100,000 instances, pauses and starts them', 16, () => largeChanges],
  [
    'has 500 tasks that print at full speed for 15 s',
    1000,
    () => atOnce(500, (stamp) => `timeout 15 yes "$(printf %079d 0)" || ${stamp}`),
  ],
  ['starts 990 long tasks at once', 1000, () => atOnce(990, (stamp) => `${stamp}; sleep 3600`)],
  ['runs 2,000 tasks among 25,000 files', 16, () => atOnce(2000, (stamp) => stamp, manyFiles())],
  ['fills the pool with a backfill of 50,000 instances', 16, () => crowd],
];

/** `BENCH_NEIGHBOUR` chooses the scenarios that have this text in their titles. */
export async function neighbours(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [what, concurrency, scenario] of SCENARIOS) {
    if (!what.includes(process.env.BENCH_NEIGHBOUR ?? '')) continue;
    const rig = await Rig.start(undefined, ['--concurrency', String(concurrency)]);
    const bystander = await Bystander.moveIn(rig);
    const { took, waits, megabytes } = await bystander.watch(await scenario()(rig)).finally(cleanUp);
    const [middle, p99, worst] = [median(waits), percentile(waits, 0.99), Math.max(...waits)].map(duration);
    figures.push({
      what: `From request to start, while another project ${what} (${duration(took)})`,
      result: `median ${middle}, p99 ${p99}, worst ${worst}, of ${waits.length}; ${whole(megabytes)} MB`,
    });
  }
  return figures;
}
