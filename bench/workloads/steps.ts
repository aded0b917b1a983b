import { type Figure, median, percent, repeated, whole } from '../support/figures';
import { layers } from '../support/graphs';
import { rateOf, type Run, withDaywheel } from '../support/races';
import { Rig, timeOfDay, ZONE } from '../support/rig';
import { Stamps } from '../support/stamps';

const SIZE = 1000;

async function withWorkflow(rig: Rig, project: string): Promise<Run> {
  const stamps = new Stamps();
  const start = Math.ceil(Date.now() / 1000) * 1000 + 2000;
  const items = Array.from({ length: SIZE }, (_, n) => n);
  const workflow = {
    timezone: ZONE,
    schedule: { 'daily>': timeOfDay(start) },
    '+all': { 'for_each>': { n: items }, _parallel: true, _do: { 'sh>': stamps.command } },
  };
  await rig.push(project, { 'each.dig': JSON.stringify(workflow) });
  return { start, stamps: await stamps.read(SIZE) };
}

export async function steps(): Promise<Figure[]> {
  const rig = await Rig.start();
  const rounds = await repeated(3, async (round) => ({
    tasks: rateOf(await withDaywheel(rig, layers(1, SIZE, 0))),
    steps: rateOf(await withWorkflow(rig, `steps_${round}`)),
  }));
  const [ours, plain] = [median(rounds.map(({ steps }) => steps)), median(rounds.map(({ tasks }) => tasks))];
  return [
    {
      what: 'Workflow: 1,000 `sh>` steps under a parallel `for_each>`',
      result: `${whole(ours)} steps/s`,
      baseline: `plain tasks: ${whole(plain)}/s`,
      ratio: percent(ours / plain),
    },
  ];
}
