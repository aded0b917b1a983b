import type { Browser } from 'playwright-core';
import { launchFullBrowser } from '../../e2e/support/browser';
import { duration, type Figure, median, percentile, repeated } from '../support/figures';
import { layers, tasksOf } from '../support/graphs';
import { Rig } from '../support/rig';

const LOG_LINE = '2027-01-05 02:00:00 INFO copied batch %.0f from the orders table into staging';
const LOG_LINES = 630_000;

export interface Screen {
  what: string;
  path: string;
  /** It is usable once an element matches this. */
  ready: string;
  /** Script that moves it a little, run in each frame. */
  move?: string;
}

/** Gives the page's own clock at the first frame in which the selector matches. */
const whenShown = (selector: string): string => `new Promise((resolve) => {
  const look = () => document.querySelector(${JSON.stringify(selector)}) ? resolve(performance.now()) : requestAnimationFrame(look);
  look();
})`;

const frameTimes = (move: string): string => `(async () => {
  const times = [];
  while (times.length <= 240) { ${move}; times.push(await new Promise(requestAnimationFrame)); }
  return times.slice(1).map((time, index) => time - times[index]);
})()`;

/** Each visit has an empty cache. */
export async function visit(
  browser: Browser,
  { product }: Rig,
  { path, ready, move }: Screen,
): Promise<{ shown: number; frames: number[] }> {
  const page = await browser.newPage({
    baseURL: product.url,
    locale: 'en-US',
    viewport: { width: 1440, height: 900 },
  });
  await page.request.post('/api/v1/session', { data: { name: 'admin', password: product.password } });
  await page.goto(`/projects/${path}`, { waitUntil: 'commit' });
  const shown = await page.evaluate<number>(whenShown(ready));
  const frames = move ? await page.evaluate<number[]>(frameTimes(move)) : [];
  await page.close();
  return { shown, frames };
}

export async function screens(): Promise<Figure[]> {
  const rig = await Rig.start();
  await rig.schedule('default', {
    ...tasksOf(layers(10, 500, 2), { virtual: true }),
    loud: { shell: `seq -f '${LOG_LINE}' ${LOG_LINES}; false` },
  });
  await rig.schedule('graph', tasksOf(layers(20, 50, 2), { virtual: true }));
  await rig.until('SELECT FROM instance HAVING bool_and(ended_at IS NOT NULL)');
  const [loud] = await rig.sql<{ id: number }>("SELECT id FROM instance WHERE state = 'failed'");
  const list: Screen[] = [
    {
      what: 'Console: Today, with 5,000 tasks',
      path: 'default',
      ready: '[aria-label="Needs attention"] button',
    },
    { what: 'Console: the list of instances', path: 'default/instances', ready: 'tbody a' },
    {
      what: 'Console: a log of 50 MB',
      path: `default/instances/${loud!.id}`,
      ready: '[role="log"]',
      move: `document.querySelector('[role="log"]').scrollBy(0, -200)`,
    },
    {
      what: 'Console: a graph of 1,000 tasks',
      path: 'graph/tasks?view=graph',
      ready: '.react-flow__node',
      move: `document.querySelector('.react-flow__pane').dispatchEvent(
        new WheelEvent('wheel', { deltaY: times.length % 60 < 30 ? 5 : -5, clientX: 800, clientY: 500, bubbles: true, view: window }))`,
    },
  ];

  const browser = await launchFullBrowser();
  const figures = await repeated(list.length, async (index) => {
    const screen = list[index]!;
    const visits = await repeated(3, () => visit(browser, rig, screen));
    const frames = visits.flatMap((each) => each.frames);
    const moving = screen.move
      ? `; scrolling, 95% of frames within ${duration(percentile(frames, 0.95))}`
      : '';
    return {
      what: screen.what,
      result: `${duration(median(visits.map(({ shown }) => shown)))} from a cold cache${moving}`,
    };
  });
  await browser.close();
  return figures;
}
