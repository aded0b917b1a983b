import { type Figure, median, repeated, spread, times } from '../support/figures';
import { layers, many, tasksOf } from '../support/graphs';
import { handOffsOf } from '../support/races';
import { Rig } from '../support/rig';
import { Stamps } from '../support/stamps';

const CHAIN = layers(500, 1, 1);

/** What a limit costs the tasks that do not use its connection. */
export async function connectionLimit(): Promise<Figure[]> {
  const rig = await Rig.start();
  const chainIn = async (project: string, limit: number | null, waiting = 0): Promise<number[]> => {
    const stamps = new Stamps();
    const held = many(waiting, () => ({ shell: 'true', connections: ['dw'] }));
    const start = await rig.schedule(project, { ...held, ...tasksOf(CHAIN, { shell: stamps.command }) });
    const params = { project, connection: 'dw' };
    const settings = { type: 'postgres', host: 'unused.invalid', user: 'etl' } as const;
    await rig.api.call('PUT /projects/:project/connections/:connection', { params, body: { settings } });
    await rig.api.call('PUT /projects/:project/connections/:connection/limit', { params, body: { limit } });
    return handOffsOf({ start, stamps: await stamps.read(CHAIN.size) });
  };
  const rounds = await repeated(3, async (n) => ({
    plain: await chainIn(`plain${n}`, null),
    beside: await chainIn(`beside${n}`, 5),
  }));
  const plain = rounds.flatMap((round) => round.plain);
  const figure = (what: string, spans: number[]): Figure => ({
    what,
    result: spread(spans),
    baseline: `no limit: ${spread(plain)}`,
    ratio: times(median(spans) / median(plain)),
  });
  return [
    figure(
      'Chain of 500, in a project that limits a connection',
      rounds.flatMap((round) => round.beside),
    ),
    figure('The same, while 2,000 instances wait for it in that pool', await chainIn('behind', 0, 2000)),
  ];
}
