import { RANKINGS } from '@daywheel/core/trends/rankings';
import { launchFullBrowser } from '../../e2e/support/browser';
import { Bystander } from '../support/bystander';
import { duration, type Figure, median, repeated, spread, timed, whole } from '../support/figures';
import { dateIn, Rig } from '../support/rig';
import { CREEPS, EVERY, makeTrendHistory, type Shape, SHAPES, STEPS } from '../support/trend-history';
import { visit } from './screens';

const TASKS = SHAPES.reduce((sum, { tasks }) => sum + tasks, 0);

/** In parts, since the whole may take longer than one wait is allowed to. */
async function untilRead(rig: Rig): Promise<void> {
  for (const share of [0.25, 0.5, 1])
    await rig.until('SELECT FROM trend_task HAVING count(read_at) >= $1', [Math.floor(TASKS * share)], 2000);
  await rig.until('SELECT FROM trend_cursor WHERE attempt_id >= history_until', [], 2000);
}

/** The least that a ranking with no summary would have to do. */
const PLAIN_SCAN = `
  SELECT task_id, avg(ended_at - started_at) FILTER (WHERE plan_date >= $2) - avg(ended_at - started_at) FILTER (WHERE plan_date < $2) AS longer
  FROM task_instance WHERE project_id = (SELECT id FROM project WHERE name = $1) AND state = 'succeeded'
  GROUP BY task_id ORDER BY longer DESC LIMIT 10`;

/** How long each of the page's tabs takes to answer. */
async function timeTabs({ api }: Rig, project: string): Promise<number[]> {
  const params = { project };
  const rankings = await repeated(RANKINGS.length, (at) =>
    timed(() => api.call('GET /projects/:project/trends/tasks', { params, query: { by: RANKINGS[at] } })),
  );
  return [...rankings, await timed(() => api.call('GET /projects/:project/trends/pools', { params }))];
}

/** The tasks that were made slower must be found, and no others. */
async function checkRanking({ api }: Rig, { project, tasks }: Shape): Promise<void> {
  const { total, items } = await api.call('GET /projects/:project/trends/tasks', { params: { project } });
  const slowed = Array.from({ length: tasks }, (_, n) => n % EVERY).filter(
    (n) => n === STEPS || n === CREEPS,
  );
  const isExplained = items.every(
    ({ task, change }) => (Number(task.slice(1)) % EVERY === STEPS) === (change?.publish?.version === 2),
  );
  if (total !== slowed.length || !isExplained)
    throw new Error(`${project}: ${total} tasks are ranked as slower, and ${slowed.length} are.`);
}

/** Right after a start on history that has not been read. */
export async function whileReading(rig: Rig): Promise<Figure[]> {
  const first = await repeated(SHAPES.length, (at) => timeTabs(rig, SHAPES[at]!.project));
  const bystander = await Bystander.moveIn(rig);
  const reading = await bystander.watch(() => untilRead(rig));
  const idle = await bystander.watch(() => new Promise((resolve) => setTimeout(resolve, 5000)));
  const [made] = await rig.sql<{ count: number }>('SELECT sum(count)::bigint AS count FROM tally');
  return [
    {
      what: 'Trends: the slowest answer before history is read',
      result: duration(Math.max(...first.flat())),
    },
    {
      what: `Reading ${whole(made!.count)} instances once, in the background`,
      result: duration(reading.took),
    },
    {
      what: "Another project's wait meanwhile",
      result: spread(reading.waits),
      baseline: `idle: ${spread(idle.waits)}`,
    },
  ];
}

/** `rig` has just started, so the first visit finds nothing cached by the server or by PostgreSQL. */
export async function onceRead(rig: Rig): Promise<Figure[]> {
  const browser = await launchFullBrowser();
  const figures = await repeated(SHAPES.length, async (at): Promise<Figure[]> => {
    const shape = SHAPES[at]!;
    const { project, tasks, runsADay } = shape;
    const screen = {
      what: 'Trends',
      path: `${project}/trends`,
      ready: 'ol li:last-child [role="application"] path',
    };
    const drawn = await repeated(5, async () => (await visit(browser, rig, screen)).shown);
    const answers = (await repeated(3, () => timeTabs(rig, project))).flat();
    await checkRanking(rig, shape);
    const scan = await timed(() => rig.sql(PLAIN_SCAN, [project, dateIn(-30)]));
    return [
      {
        what: `Trends of ${whole(tasks)} tasks with ${whole(runsADay)} a day: the page with all its charts, first visit; median`,
        result: [drawn[0]!, median(drawn)].map(duration).join('; '),
      },
      {
        what: 'Its answers: median; slowest',
        result: [median(answers), Math.max(...answers)].map(duration).join('; '),
        baseline: `one average over the instances: ${duration(scan)}`,
      },
    ];
  });
  await browser.close();
  return figures.flat();
}

async function restarted({ product }: Rig): Promise<Rig> {
  // Two signals: do not wait for the bystander's long task.
  product.process.kill('SIGINT');
  await product.stop('SIGTERM');
  const rig = await Rig.start(product.dataDir);
  rig.product.password = product.password;
  return rig;
}

export async function trends(): Promise<Figure[]> {
  const builder = await Rig.start();
  await makeTrendHistory(builder);
  const upgraded = await restarted(builder);
  const reading = await whileReading(upgraded);
  return [...reading, ...(await onceRead(await restarted(upgraded)))];
}
