import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { type Figure, median, repeated, spread, whole } from '../support/figures';
import { layers, tasksOf } from '../support/graphs';
import { pollUntil } from '../support/poll';
import { raceChain, raceForRate, raceWide, withMake } from '../support/races';
import { Rig, taskFile, timeOfDay } from '../support/rig';
import { Stamps } from '../support/stamps';

export async function wide(): Promise<Figure[]> {
  return [await raceWide(await Rig.start(), 'Wide: 2,000 shell tasks, 16 at once')];
}

export async function wideProjects(): Promise<Figure[]> {
  return [await raceWide(await Rig.start(), 'Wide, spread over 200 projects', 200)];
}

export async function layered(): Promise<Figure[]> {
  const what = 'Layered: 20 × 100, three upstreams each';
  return [await raceForRate(await Rig.start(), what, layers(20, 100, 3), '`make -j16`', withMake)];
}

export async function chain(): Promise<Figure[]> {
  return [await raceChain(await Rig.start(), 'Chain of 500: hand-off from one task to the next')];
}

export async function virtual(): Promise<Figure[]> {
  const rig = await Rig.start();
  const graph = layers(10, 1000, 1);
  const rates = await repeated(3, async (round) => {
    const project = `virtual_${round}`;
    const start = await rig.schedule(project, tasksOf(graph, { virtual: true }));
    await delay(start - Date.now());
    const last = {
      params: { project },
      query: { task: [...graph.keys()].at(-1), state: ['succeeded' as const] },
    };
    await pollUntil('the last task to succeed', 20, async () => {
      const { items } = await rig.api.call('GET /projects/:project/instances', last);
      return items.length > 0;
    });
    const { states } = await rig.api.call('GET /projects/:project/day', { params: { project } });
    if (states.succeeded !== graph.size)
      throw new Error(`Only ${states.succeeded} virtual tasks had succeeded.`);
    return (graph.size * 1000) / (Date.now() - start);
  });
  return [
    { what: 'Virtual tasks: 10 × 1,000, one upstream each', result: `${whole(median(rates))} tasks/s` },
  ];
}

/** A bare timer in this process that starts the same command. */
async function withTimers(times: number[]): Promise<number[]> {
  const stamps = new Stamps();
  for (const time of times) {
    await delay(time - Date.now());
    spawn('sh', ['-c', stamps.command], { stdio: 'ignore' });
  }
  return stamps.read(times.length);
}

function lateness(starts: number[], times: number[]): string {
  return spread(starts.map((start, n) => start - times[n]!));
}

/** One task is due in each second, and the baseline half a second later. */
export async function punctuality(): Promise<Figure[]> {
  const rig = await Rig.start();
  const stamps = new Stamps();
  const first = Math.ceil(Date.now() / 1000) * 1000 + 2000;
  const planTimes = Array.from({ length: 100 }, (_, n) => first + n * 1000);
  const tasks = planTimes.map((time): [string, object] => [
    `at_${time}`,
    { shell: stamps.command, schedule: { daily: timeOfDay(time) }, effective: 'immediate' },
  ]);
  await rig.push('default', { 'tasks.yaml': taskFile(Object.fromEntries(tasks)) });
  const between = planTimes.map((time) => time + 500);
  const bare = await withTimers(between);
  return [
    {
      what: 'Start after plan time, idle system',
      result: lateness(await stamps.read(planTimes.length), planTimes),
      baseline: `a bare timer and \`spawn\`: ${lateness(bare, between)}`,
    },
  ];
}
