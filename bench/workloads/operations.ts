import { duration, type Figure, median, repeated, timed, whole } from '../support/figures';
import { layers, tasksOf } from '../support/graphs';
import { dateIn, Rig } from '../support/rig';

async function instanceOf(rig: Rig, task: string): Promise<{ instanceId: number }> {
  const params = { project: 'default' };
  const { items } = await rig.api.call('GET /projects/:project/instances', { params, query: { task } });
  return { instanceId: items[0]!.id };
}

export async function why(): Promise<Figure[]> {
  const rig = await Rig.start();
  await rig.schedule('default', tasksOf(layers(1001, 1, 1), { shell: 'false' }));
  await rig.until("SELECT FROM instance WHERE state = 'failed'");
  const params = await instanceOf(rig, 't1000_0');
  const ask = (): Promise<{ roots: { depth: number }[] }> =>
    rig.api.call('GET /instances/:instanceId/why', { params });
  const { roots } = await ask();
  const took = await repeated(21, () => timed(ask));
  return [
    { what: `\`why\`, with the cause ${whole(roots[0]!.depth)} levels up`, result: duration(median(took)) },
  ];
}

export async function rerun(): Promise<Figure[]> {
  const rig = await Rig.start();
  const below = Object.entries(tasksOf(layers(10, 1000, 2), { virtual: true }));
  await rig.schedule('default', {
    top: { shell: 'true' },
    ...Object.fromEntries(below.map(([name, task]) => [name, { depends_on: ['top'], ...task }])),
  });
  await rig.until("SELECT FROM instance HAVING bool_and(state = 'succeeded')");
  const params = await instanceOf(rig, 'top');
  const started = performance.now();
  const { touched } = await rig.api.call('POST /instances/:instanceId/operations', {
    params,
    body: { operation: 'rerun', scope: 'both' },
  });
  const result = duration(performance.now() - started);
  return [{ what: `A rerun with ${whole(touched.total - 1)} downstream instances, until accepted`, result }];
}

/** Pauses these tasks, and asks what holds up tomorrow. */
export async function rootCauses(rig: Rig, project: string, tasks: string[]): Promise<Figure> {
  const params = { project };
  await rig.api.call('POST /projects/:project/task-operations', {
    params,
    body: { operation: 'pause', tasks },
  });
  const ask = (): Promise<{ causes: { blocks: { instances: number } }[] }> =>
    rig.api.call('GET /projects/:project/attention', { params, query: { date: dateIn(1) } });
  const { causes } = await ask();
  const blocked = causes.reduce((sum, { blocks }) => sum + blocks.instances, 0);
  return {
    what: `Among them, ${causes.length} root causes that block ${whole(blocked)} instances`,
    result: duration(median(await repeated(5, () => timed(ask)))),
  };
}
