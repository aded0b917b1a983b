import { temporaryFolder } from '../../e2e/support/folders';
import { duration, type Figure, times, whole } from '../support/figures';
import { layers, many, tasksOf } from '../support/graphs';
import { Rig, type Tasks } from '../support/rig';
import { Trial } from '../support/trial';

const DAILY = { virtual: true, schedule: { daily: '02:00' } };
const EVERY_MINUTE = { cron: '* * * * *' };

/** One task feeds them all, and they all feed one. */
async function fan(trial: Trial, width: number): Promise<void> {
  const { api } = trial.rig;
  const middle = many(width, () => ({ virtual: true, depends_on: ['top'] }));
  const bottom = { virtual: true, depends_on: Object.keys(middle) };
  await trial.rig.schedule(trial.project, { top: { shell: 'false' }, ...middle, bottom });
  await trial.until('top', 'failed');
  const [first, last] = [
    { params: await trial.instanceOf('top') },
    { params: await trial.instanceOf('bottom') },
  ];
  await trial.measure('`why` at its foot', () => api.call('GET /instances/:instanceId/why', last));
  await trial.measure('the instance at its foot', () => api.call('GET /instances/:instanceId', last));
  await trial.measure('`attention`', () => api.call('GET /projects/:project/attention', trial));
  await trial.measure('running through', async () => {
    await api.call('POST /instances/:instanceId/operations', {
      ...first,
      body: { operation: 'mark-success' },
    });
    await trial.until('bottom', 'succeeded');
  });
  await trial.measure('a rerun with downstream', () =>
    api.call('POST /instances/:instanceId/operations', {
      ...first,
      body: { operation: 'rerun', scope: 'both' },
    }),
  );
}

async function generatedDay(trial: Trial, instances: number): Promise<void> {
  const { api } = trial.rig;
  const { params } = trial;
  const tasks = (shell: string, minute: number): Tasks =>
    tasksOf(layers(10, instances / 100, 2), { shell, schedule: { cron: `${minute} 0-9 * * *` } });
  await trial.push(tasks('true', 0));
  await trial.rig.generateTomorrow(trial.project);
  await trial.measure('a push of new code', () => trial.push(tasks('echo', 0)));
  await trial.measure('a push of a new schedule', () => trial.push(tasks('echo', 30)));
  await trial.measure('`pull`', () => trial.cli('pull', temporaryFolder()));
  await trial.measure('export as CSV', async () =>
    (await api.open('GET /projects/:project/instances/export', trial)).text(),
  );
  for (const operation of ['pause', 'start', 'offline'] as const) {
    const body = { operation, filter: {} };
    await trial.measure(`\`${operation}\` on every task`, () =>
      api.call('POST /projects/:project/task-operations', { params, body }),
    );
  }
}

async function backfill(trial: Trial, tasks: number): Promise<void> {
  const below = Object.entries(tasksOf(layers(4, tasks / 4, 2), DAILY));
  await trial.push({
    top: DAILY,
    ...Object.fromEntries(below.map(([name, task]) => [name, { depends_on: ['top'], ...task }])),
  });
  await trial.measure('accepting it', () => trial.backfill('top', 365));
  await trial.measure('running it', () => trial.untilBackfilled());
}

async function minutesIntoDay(trial: Trial, tasks: number): Promise<void> {
  const feeders = many(tasks, () => ({ virtual: true, schedule: EVERY_MINUTE }));
  await trial.push({ ...feeders, day: { ...DAILY, depends_on: Object.keys(feeders) } });
  await trial.measure('generating', () => trial.rig.generateTomorrow(trial.project));
  const params = await trial.instanceOf('day');
  await trial.measure('`why`', () => trial.rig.api.call('GET /instances/:instanceId/why', { params }));
}

async function backlog(trial: Trial, instances: number): Promise<void> {
  await trial.push({ slow: { shell: 'true', max_active: 2, schedule: { cron: '*/5 * * * *' } } });
  const days = instances / 288;
  await trial.measure('working it off', async () => {
    await trial.backfill('slow', days, { daysAtOnce: days });
    await trial.untilBackfilled();
  });
}

async function schedules(trial: Trial, count: number): Promise<void> {
  const zones = Intl.supportedValuesOf('timeZone');
  const tasks = many(count, (n) => ({
    virtual: true,
    timezone: zones[n % zones.length],
    schedule: { cron: `${n % 59} ${n % 11}-23/4 * * *` },
    ...(n > 0 && { depends_on: [`t${n >> 1}`] }),
  }));
  await trial.measure('pushing', () => trial.push(tasks));
  await trial.measure('generating', () => trial.rig.generateTomorrow(trial.project));
}

async function log(trial: Trial, megabytes: number): Promise<void> {
  const { api } = trial.rig;
  await trial.push({ loud: { shell: `seq -f '%079.0f' ${megabytes * 12_500}` } });
  await trial.measure('writing', () => trial.cli('run', 'loud').then(() => trial.until('loud', 'succeeded')));
  const params = { ...(await trial.instanceOf('loud')), attemptNumber: 1 };
  await trial.measure('searching', () =>
    api.call('GET /instances/:instanceId/attempts/:attemptNumber/log/search', {
      params,
      query: { search: 'absent' },
    }),
  );
  await trial.measure('`logs`', () => trial.rig.product.run('logs', String(params.instanceId)));
}

/** Each with its larger size, which stands for `N` in its title. */
const SCENARIOS: [title: string, size: number, run: (trial: Trial, size: number) => Promise<void>][] = [
  ['A fan-out and fan-in of N', 10_000, fan],
  ['A day of N instances', 100_000, generatedDay],
  ['A backfill of 365 days of N virtual tasks', 200, backfill],
  ['N minute tasks feeding a day task', 50, minutesIntoDay],
  ['N instances held by `max_active`', 2880, backlog],
  ['N different schedules, in every zone', 5000, schedules],
  ['A log of N MB', 50, log],
];

async function compareSizes(rig: Rig, [title, size, run]: (typeof SCENARIOS)[number]): Promise<Figure[]> {
  const [small, large] = [new Trial(rig, `${run.name}_small`), new Trial(rig, `${run.name}_large`)];
  await run(small, size / 10);
  await run(large, size);
  return [...large.timings].map(([what, { took, stall }]) => {
    const tenth = small.timings.get(what)!.took;
    return {
      what: `${title.replace('N', whole(size))}: ${what}`,
      result: `${duration(took)}${stall >= 100 ? `, holding up other work for ${duration(stall)}` : ''}`,
      baseline: `a tenth of it: ${duration(tenth)}`,
      ratio: times(took / tenth),
    };
  });
}

export async function scaling(): Promise<Figure[]> {
  const rig = await Rig.start();
  const figures: Figure[] = [];
  for (const scenario of SCENARIOS) figures.push(...(await compareSizes(rig, scenario)));
  return figures;
}
