import { setTimeout as delay } from 'node:timers/promises';
import { MINUTE } from '@daywheel/core/time/duration';
import { duration, type Figure, percentile, timed, times, whole } from '../support/figures';
import { layers, tasksOf } from '../support/graphs';
import { plainInsert } from '../support/plain-insert';
import { familyOf, megabytesOf } from '../support/processes';
import { raceChain, raceWide } from '../support/races';
import { Rig, taskFile } from '../support/rig';
import { Stamps } from '../support/stamps';
import { rootCauses } from './operations';

export const LARGE_PROJECT = 'large';
const TO_SETTLE_MS = 15_000;

/** 100,000 tasks of ten slots a day, in 60 different schedules. All but the first thousand have two upstreams. */
export async function publishLargeProject(rig: Rig): Promise<void> {
  const all = Object.entries(tasksOf(layers(100, 1000, 2), { shell: 'true' }));
  for (let from = 0; from < all.length; from += 10_000) {
    const part = all.slice(from, from + 10_000).map(([name, task], n): [string, object] => [
      name,
      {
        ...task,
        schedule: { cron: `${n % 60} 0-18/2 * * *` },
        owner: `team_${n % 50}`,
        tags: [`tag_${n % 200}`],
      },
    ]);
    await rig.push(LARGE_PROJECT, { [`part_${from}.yaml`]: taskFile(Object.fromEntries(part)) });
  }
}

interface Samples {
  reads: number[];
  runs: number[];
  megabytes: number[];
}

/** Once a second: a read, a task from request to start, and the memory in use. */
async function sampleDuring(rig: Rig, work: Promise<unknown>): Promise<Samples> {
  const samples: Samples = { reads: [], runs: [], megabytes: [] };
  const stamps = new Stamps();
  const params = { project: 'default', task: 'probe' };
  await rig.push('default', { 'tasks.yaml': taskFile({ probe: { shell: stamps.command } }) });
  const over = work.then(() => true);
  while (!(await Promise.race([over, delay(1000, false)]))) {
    samples.reads.push(await timed(() => rig.api.call('GET /projects/:project/instances', { params })));
    const asked = Date.now();
    await rig.api.call('POST /projects/:project/tasks/:task/run', { params });
    samples.runs.push((await stamps.read(samples.runs.length + 1)).at(-1)! - asked);
    samples.megabytes.push(megabytesOf(familyOf(rig.product.process.pid!)));
  }
  return samples;
}

/** Brings the project's 22:00 forward to a coming minute. Generation then starts by its own timer, as it does each night. */
async function untilGenerationTime(rig: Rig): Promise<void> {
  const time = Math.ceil((Date.now() + TO_SETTLE_MS) / MINUTE) * MINUTE;
  await rig.generateAt(LARGE_PROJECT, time);
  await rig.until('SELECT FROM task HAVING min(generate_due_at) >= $1', [time]);
  if (Date.now() > time) throw new Error('Generation began before it was timed.');
  await delay(time - Date.now());
}

export async function generation(): Promise<Figure[]> {
  const rig = await Rig.start();
  await publishLargeProject(rig);
  await untilGenerationTime(rig);
  const generating = timed(() => rig.untilGenerated());
  const { reads, runs, megabytes } = await sampleDuring(rig, generating);
  const took = await generating;
  const plain = await plainInsert(rig);
  const p95 = (values: number[]): string => duration(percentile(values, 0.95));
  return [
    {
      what: `Generation: 100,000 tasks, ${whole(plain.instances)} instances, ${whole(plain.dependencies)} dependencies`,
      result: `${duration(took)}, at most ${whole(Math.max(...megabytes))} MB`,
      baseline: `plain \`INSERT\` of 0.1.0's rows: ${duration(plain.took)}`,
      ratio: times(took / plain.took),
    },
    { what: 'Meanwhile: a read; a task from request to start', result: `p95 ${p95(reads)}; ${p95(runs)}` },
    await raceWide(rig, 'Wide, with those instances waiting'),
    await raceChain(rig, 'Chain, with those instances waiting'),
    await rootCauses(rig, LARGE_PROJECT, ['t90_0', 't92_300', 't95_600']),
  ];
}
