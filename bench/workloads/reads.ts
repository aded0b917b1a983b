import type { InstanceFilter } from '@daywheel/core/api/instances';
import type { TaskFilter } from '@daywheel/core/api/tasks';
import { duration, type Figure, median, percentile, repeated, timed, whole } from '../support/figures';
import { makeHistory, OLD_PROJECT } from '../support/history';
import { dateIn, Rig } from '../support/rig';
import { LARGE_PROJECT } from './generation';

const ROUNDS = 5;
const SLOWEST_SHOWN = 3;
const TASK = 't10_7';

const TASK_FILTERS = [
  {},
  { owner: 'team_7' },
  { tag: 'tag_7' },
  { search: 't1' },
  { search: '_777' },
  { search: 'none' },
] satisfies TaskFilter[];
const INSTANCE_FILTERS: InstanceFilter[] = [
  ...TASK_FILTERS,
  { task: TASK },
  { state: ['waiting'] },
  { state: ['running'] },
  { state: ['succeeded'] },
  { state: ['failed'] },
  { state: ['failed', 'running'] },
  { state: ['failed'], owner: 'team_7' },
  { state: ['waiting'], tag: 'tag_7' },
  { kind: ['scheduled'] },
  { kind: ['manual'] },
];

const day = (back: number): { from: string; to: string } => ({ from: dateIn(-back), to: dateIn(-back) });

function address(path: string, query: object = {}): string {
  const pairs = Object.entries(query).flatMap(([key, value]) => [value].flat().map((one) => `${key}=${one}`));
  return pairs.length > 0 ? `${path}?${pairs.join('&')}` : path;
}

/** What the console and the CLI ask about one project. */
async function readsOf(rig: Rig, project: string): Promise<string[]> {
  const params = { project };
  const { items, next } = await rig.api.call('GET /projects/:project/instances', {
    params,
    query: { ...day(3) },
  });
  const ofTask = await rig.api.call('GET /projects/:project/instances', {
    params,
    query: { task: TASK, limit: 1 },
  });
  const instance = `/instances/${ofTask.items[0]!.id}`;
  const filters = [{}, day(0), day(3)].flatMap((dates) =>
    INSTANCE_FILTERS.map((filter) => ({ ...dates, ...filter })),
  );
  const fortnight = { from: dateIn(-13), to: dateIn(0) };
  const inProject = [
    ...filters.flatMap((filter) => [address('instances', filter), address('instances/count', filter)]),
    address('instances', { after: next }),
    address('instances', { order: 'oldest', state: 'waiting' }),
    ...[...TASK_FILTERS, { offset: 9000 }].flatMap((filter) => [
      address('tasks', filter),
      address('grid', { ...fortnight, ...filter }),
    ]),
    ...['day', 'day/usual', 'attention'].flatMap((path) => [path, address(path, { date: dateIn(-1) })]),
    ...['', '/runs', '/history', '/versions', '/export'].map((part) => `tasks/${TASK}${part}`),
    address('task-graph', { around: TASK }),
    address('alerts', { state: 'open' }),
    'task-graph',
    'task-labels',
    'forecast',
    address('timeline', { date: dateIn(0) }),
    'alerts',
    'alert-count',
    'backfills',
    'audit',
  ];
  return [
    ...inProject.map((path) => `/projects/${project}/${path}`),
    ...['', '/graph', '/graph?depth=5', '/why', '/blocks', '/critical-path'].map(
      (part) => `${instance}${part}`,
    ),
    `/instances/${items[0]!.id}`,
  ];
}

/** How long each read took, in each round. The first round finds nothing cached by the server. */
async function timeReads(rig: Rig): Promise<Map<string, number[]>> {
  const paths = [
    ...(await readsOf(rig, OLD_PROJECT)),
    ...(await readsOf(rig, LARGE_PROJECT)),
    '/me',
    '/projects',
    '/workers',
    '/pools',
    '/audit',
    '/task-search?search=t1',
    '/task-search?search=_777',
  ];
  const read = async (path: string): Promise<void> => {
    const response = await fetch(`${rig.product.url}/api/v1${path}`, {
      headers: { authorization: `Bearer ${rig.product.token}` },
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${text}`);
  };
  const rounds = await repeated(ROUNDS, () => repeated(paths.length, (at) => timed(() => read(paths[at]!))));
  return new Map(paths.map((path, at) => [path, rounds.map((round) => round[at]!)]));
}

export async function reads(): Promise<Figure[]> {
  const builder = await Rig.start();
  await makeHistory(builder);
  await builder.product.stop('SIGTERM');
  const rig = await Rig.start(builder.product.dataDir);
  const [made] = await rig.sql<{ count: number }>('SELECT count(*) FROM instance');
  const took = await timeReads(rig);
  const all = [...took.values()].flat();
  const slowest = [...took].sort(([, a], [, b]) => median(b) - median(a)).slice(0, SLOWEST_SHOWN);
  return [
    {
      what: `${took.size} different reads, with ${whole(made!.count)} instances`,
      result: `median ${duration(median(all))}, p95 ${duration(percentile(all, 0.95))}`,
    },
    ...slowest.map(([path, times]) => ({
      what: `Among the slowest: \`${path}\``,
      result: duration(median(times)),
    })),
  ];
}
