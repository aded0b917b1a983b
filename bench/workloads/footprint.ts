import { execFileSync } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { temporaryFolder } from '../../e2e/support/folders';
import { duration, type Figure, median, repeated, timed, times, whole } from '../support/figures';
import { layers, tasksOf } from '../support/graphs';
import { cpuMillisecondsOf, familyOf, megabytesOf } from '../support/processes';
import { Rig, taskFile } from '../support/rig';

const NIGHTLY = { shell: './load.sh ${sys_plan_day}', schedule: { daily: '23:00' }, effective: 'immediate' };
const IDLE_MS = 30_000;

export async function push(): Promise<Figure[]> {
  const { product } = await Rig.start();
  const folder = temporaryFolder({
    'tasks.yaml': taskFile(tasksOf(layers(20, 500, 2), NIGHTLY)),
    'load.sh': '#!/bin/sh\n',
  });
  const pushTo = (project: string): Promise<number> =>
    timed(() => product.run('push', folder, '--yes', '--project', project));
  return [
    {
      what: '`push` of 10,000 tasks, two upstreams each',
      result: duration(median(await repeated(3, (n) => pushTo(`p${n}`)))),
    },
    { what: 'The same again, unchanged', result: duration(await pushTo('p0')) },
  ];
}

/** The same tasks, written out and from one `for_each`. They are pushed in turn, so that both meet the same database. */
export async function forEach(): Promise<Figure[]> {
  const { product } = await Rig.start();
  const tables = Array.from({ length: 10_000 }, (_, n) => `table_${n}`);
  const taskOf = (table: string): object => ({
    ...NIGHTLY,
    shell: `./load.sh ${table} \${sys_plan_day}`,
    tags: ['ods'],
  });
  const [written, expanded] = [
    Object.fromEntries(tables.map((table) => [`ods_${table}`, taskOf(table)])),
    { 'ods_${table}': { for_each: { table: tables }, ...taskOf('${table}') } },
  ].map((tasks) => temporaryFolder({ 'tasks.yaml': taskFile(tasks), 'load.sh': '#!/bin/sh\n' }));
  const pushTo = (folder: string, project: string): Promise<number> =>
    timed(() => product.run('push', folder, '--yes', '--project', project));
  const figure = async (what: string): Promise<Figure> => {
    const rounds = await repeated(3, async (n) => ({
      plain: await pushTo(written!, `written${n}`),
      own: await pushTo(expanded!, `expanded${n}`),
    }));
    const [plain, own] = [
      median(rounds.map((round) => round.plain)),
      median(rounds.map((round) => round.own)),
    ];
    return {
      what,
      result: duration(own),
      baseline: `written out: ${duration(plain)}`,
      ratio: times(own / plain),
    };
  };
  return [
    await figure('`push` of 10,000 tasks from one `for_each`'),
    await figure('The same again, unchanged'),
  ];
}

export async function footprint(): Promise<Figure[]> {
  let rig = await Rig.start();
  await rig.push('default', { 'tasks.yaml': taskFile(tasksOf(layers(5, 10, 2), NIGHTLY)) });
  const starts = await repeated(3, async () => {
    await rig.product.stop();
    return timed(async () => (rig = await Rig.start(rig.product.dataDir)));
  });
  const calls = await repeated(9, () => timed(() => rig.product.run('tasks')));
  const bare = await repeated(9, () => timed(() => execFileSync(process.execPath, ['-e', ''])));

  await delay(IDLE_MS / 2);
  const family = familyOf(rig.product.process.pid!);
  const before = cpuMillisecondsOf(family);
  await delay(IDLE_MS);
  const busy = (100 * (cpuMillisecondsOf(family) - before)) / IDLE_MS;
  return [
    {
      what: 'Idle, with PostgreSQL and Redis',
      result: `${whole(megabytesOf(family))} MB PSS, ${busy.toFixed(1)}% of a core`,
    },
    { what: 'Second start, to a ready API', result: duration(median(starts)) },
    {
      what: '`daywheel tasks`',
      result: duration(median(calls)),
      baseline: `an empty Node program: ${duration(median(bare))}`,
    },
  ];
}
