import { launchFullBrowser } from '../../e2e/support/browser';
import { duration, type Figure, median, repeated, timed, whole } from '../support/figures';
import { layers } from '../support/graphs';
import { Rig, type Tasks } from '../support/rig';
import { type Screen, visit } from './screens';

const TABLES_OF_TASK = 5;
const GRAPH = layers(20, 500, 2);
/** It lies below the task that fails. */
const TABLE = 'dw.t10_0_0';

const sqlOf = (name: string): string =>
  Array.from(
    { length: 50 },
    (_, line) => `SELECT coalesce(amount_${line}, 0) AS ${name}_total_${line} FROM dw.${name}_${line % 5};\n`,
  ).join('');

/** Each task writes five tables, and reads one of each upstream's and one that all read. */
function warehouse(): Tasks {
  const tasks = [...GRAPH].map(([name, upstreams]): [string, object] => [
    name,
    {
      ...(name === 't0_0' ? { shell: 'false' } : { virtual: true }),
      inputs: ['dw.calendar', ...upstreams.map((upstream) => `dw.${upstream}_0`)],
      outputs: Array.from({ length: TABLES_OF_TASK }, (_, n) => `dw.${name}_${n}`),
      depends_on: upstreams,
    },
  ]);
  return Object.fromEntries(tasks);
}

export async function tables(): Promise<Figure[]> {
  const rig = await Rig.start();
  const files = Object.fromEntries([...GRAPH.keys()].map((name) => [`sql/${name}.sql`, sqlOf(name)]));
  await rig.schedule('default', warehouse(), { files, at: Math.ceil(Date.now() / 1000) * 1000 + 25_000 });
  await rig.until(
    "SELECT FROM instance HAVING bool_or(state = 'failed') AND NOT bool_or(ended_at IS NULL AND unmet = 0)",
  );
  const params = { project: 'default' };
  const { api } = rig;
  const { total } = await api.call('GET /projects/:project/tables', { params });

  const drawn = 'main:has(.react-flow__node)';
  const screens: Screen[] = [
    {
      what: `A blocked table's page among ${whole(total)} tables`,
      path: `default/tables/${TABLE}`,
      ready: '[aria-label="Freshness"] dd',
    },
    {
      what: 'The same, until its graph and its root cause are drawn too',
      path: `default/tables/${TABLE}`,
      ready: `${drawn} [aria-label="Freshness"] section a`,
    },
    {
      what: `The page of one that ${whole(GRAPH.size)} tasks read`,
      path: 'default/tables/dw.calendar',
      ready: drawn,
    },
    { what: 'The list of tables', path: 'default/tables', ready: 'tbody a' },
  ];
  const browser = await launchFullBrowser();
  const figures = await repeated<Figure>(screens.length, async (index) => {
    const visits = await repeated(3, () => visit(browser, rig, screens[index]!));
    return {
      what: screens[index]!.what,
      result: `${duration(median(visits.map(({ shown }) => shown)))} from a cold cache`,
    };
  });
  await browser.close();

  const lineage = (depth: number) => () =>
    api.call('GET /projects/:project/tables/:table/lineage', {
      params: { ...params, table: TABLE },
      query: { depth },
    });
  const inCode = (search: string) => () => api.call('GET /code-search', { query: { search } });
  const megabytes = Object.values(files).reduce((sum, text) => sum + text.length, 0) / 1e6;
  const first = await timed(inCode('t7_123_total_9'));
  const reads: Record<string, () => Promise<unknown>> = {
    'The last page of the list, from the API': () =>
      api.call('GET /projects/:project/tables', { params, query: { offset: total - 50 } }),
    "A table's lineage, by its name": lineage(1),
    'Its lineage to a depth of 10': lineage(10),
    'A search for a table': () => api.call('GET /table-search', { query: { search: '_123' } }),
    [`A search in ${whole(megabytes)} MB of code, for a text in one file`]: inCode('t7_123_total_9'),
    'For a text in every file': inCode('coalesce('),
  };
  for (const [what, read] of Object.entries(reads))
    figures.push({ what, result: duration(median(await repeated(5, () => timed(read)))) });
  return [...figures, { what: 'The first search in code after the push', result: duration(first) }];
}
