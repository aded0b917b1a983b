import type { Page } from 'playwright-core';
import { eventually } from '../packages/engine/test/support/engine';
import { useConsole } from './support/console-suite';

const LOAD = 'load_orders_from_the_warehouse_of_the_northern_region';
const REPORT = 'daily_report_for_the_finance_and_planning_departments';
const LONG = 'a_name_that_is_as_long_as_people_really_make_them';
const SETTINGS = "schedule: { cron: '0 */12 * * *' }, effective: immediate, owner: data-platform-team";
const SERVICE = 'continuous_integration';
const ENVIRONMENT = 'acceptance_of_the_next_release';
const DAY = '2020-03-02';
const params = { project: 'default' };

const suite = useConsole({
  'tasks.yaml': `
tasks:
  ${LOAD}: { shell: 'echo no such table; exit 3', tags: [finance, nightly], ${SETTINGS} }
  abroad: { shell: 'exit 3', timezone: Asia/Shanghai }
  ${REPORT}: { shell: 'true', depends_on: [${LOAD}], sla: { duration: 1h }, ${SETTINGS} }
`,
});

let failed: number;
let waiting: number;
let backfill: number;
let nextDay: string;

beforeAll(async () => {
  const { api } = suite;
  // So that there are instances to come, whatever the time of day.
  await api.call('PATCH /projects/:project', { params, body: { generateAt: '00:00' } });
  await api.call('PUT /projects/:project/connections/:connection', {
    params: { ...params, connection: LONG },
    body: { settings: { type: 'smtp', host: '127.0.0.1', user: LONG, from: 'ops@example.com' } },
  });
  await Promise.all([
    api.call('PUT /projects/:project/channels/:channel', {
      params: { ...params, channel: LONG },
      body: { settings: { type: 'email', connection: LONG, to: [`${LONG}@example.com`] }, isDefault: false },
    }),
    api.call('PUT /projects/:project/secrets/:secret', {
      params: { ...params, secret: LONG },
      body: { value: 'x' },
    }),
    api.call('PUT /projects/:project/calendars/:calendar', {
      params: { ...params, calendar: LONG },
      body: { days: [{ date: '2090-01-02', working: false }] },
    }),
    api.call('PUT /projects/:project/members/:user', {
      params: { ...params, user: 'admin' },
      body: { role: 'admin' },
    }),
    api.call('PUT /projects/:project/variables/:variable', {
      params: { ...params, variable: LONG },
      body: { value: LONG },
    }),
    api.call('POST /projects/:project/service-accounts', {
      params,
      body: { name: SERVICE, role: 'developer' },
    }),
    suite.product.run('project', 'create', 'default', '--env', ENVIRONMENT),
    api.call('POST /tokens', { body: { name: LONG, expiresInDays: 30 } }),
    suite.product.run('backfill', LOAD, '--from', DAY, '--to', DAY, '--downstream', '--yes'),
  ]);
  await eventually(async () => {
    const { items } = await api.call('GET /projects/:project/instances', {
      params,
      query: { state: ['failed'] },
    });
    failed = items[0]!.id;
  });
  await suite.product.runTask('abroad');
  // This puts the report's next deadline at risk.
  await suite.product.run('task', 'pause', LOAD, '--yes');
  const report = await api.call('GET /projects/:project/tasks/:task', {
    params: { ...params, task: REPORT },
  });
  nextDay = report.nextRun!.slice(0, 10);
  waiting = (await api.call('GET /projects/:project/instances', { params, query: { task: REPORT } }))
    .items[0]!.id;
  backfill = (await api.call('GET /projects/:project/backfills', { params })).items[0]!.id;
});

/** Runs in the page. It scrolls only down, but for the grid of days, which is meant to be moved sideways. */
const FIND_FAULTS = `(() => {
  const { clientWidth, scrollWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? ['The page is ' + scrollWidth + ' px wide'] : [];
  const isGrid = location.search.includes('grid');
  for (const element of document.querySelectorAll(isGrid ? 'main a' : 'header button, main :is(a, .ant-btn, .ant-form-item, td, dd)')) {
    const isShown = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!isShown || element.closest('.react-flow, [aria-hidden=true]')) continue;
    if (isGrid) element.scrollIntoView({ inline: element.closest('th') ? 'start' : 'end' });
    scrollBy(0, element.getBoundingClientRect().top - innerHeight / 2);
    const { left, top, width, height } = element.getClientRects()[0];
    const isControl = element.matches('a, button');
    const end = element.closest('.ellipsis, .ant-table-cell-ellipsis') && isControl ? Math.min(width, 40) : width;
    const isAt = (x) =>
      (isControl ? element : element.parentElement).contains(document.elementFromPoint(x, top + Math.min(height / 2, 10)));
    if (isControl ? width < 8 || !isAt(left + 4) || !isAt(left + end - 4) : width > 0 && !isAt(left + width - 2))
      faults.push(element.tagName + ' ' + (element.textContent || element.ariaLabel));
  }
  for (const cell of document.querySelectorAll('main td')) {
    const range = new Range();
    range.selectNodeContents(cell);
    const isShortWord = cell.children.length === 0 && /^[A-Za-z]{1,12}$/.test(cell.textContent);
    if (isShortWord && range.getClientRects().length > 1) faults.push(cell.textContent + ' is broken over lines');
  }
  scrollTo(0, 0);
  return faults;
})()`;

async function expectReachable(page: Page, name: string) {
  for (const width of [1280, 1024, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await eventually(async () =>
      expect({ name, width, faults: await page.evaluate(FIND_FAULTS) }).toEqual({ name, width, faults: [] }),
    );
  }
}

test('every link, button and cell of every list can be reached at 1280, 1024 and 390 px', async () => {
  /** Each address, with a text that shows that its list has loaded. */
  const lists = {
    '': 'At risk',
    [`timeline?date=${nextDay}`]: REPORT,
    [`instances?from=${DAY}&to=${DAY}`]: LOAD,
    'instances?dates=all': '+08:00',
    'instances?view=grid': LOAD,
    [`instances/${failed}?tab=attempts`]: 'Exit code',
    [`instances/${failed}?tab=path`]: 'Usual',
    [`instances/${waiting}?tab=upstreams`]: LOAD,
    tasks: LOAD,
    [`tasks/${LOAD}`]: DAY,
    backfills: LOAD,
    [`backfills/${backfill}`]: LOAD,
    [`backfills/new?task=${LOAD}&from=${DAY}&to=${DAY}`]: '×',
    alerts: LOAD,
    develop: LOAD,
    workers: 'Online',
    trends: 'Trends',
    requests: 'pprov',
    'settings/general': 'Archive',
    'settings/environments': ENVIRONMENT,
    'settings/services': SERVICE,
    'settings/variables': LONG,
    'settings/members': 'Change role',
    'settings/connections': LONG,
    'settings/secrets': LONG,
    'settings/calendars': LONG,
    'settings/channels': LONG,
    'settings/audit': LONG,
    'settings/tokens': LONG,
    'settings/projects': 'UTC',
    'settings/users': 'Reset password',
  };
  const page = await suite.open('');
  for (const [path, text] of Object.entries(lists)) {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto(`/projects/default/${path}`);
    await page.getByRole('main').getByText(text).first().waitFor();
    await expectReachable(page, path);
  }
  await page.goto(`/env/${ENVIRONMENT}/projects/default/tasks`);
  await page.getByText('Schedules are off').first().waitFor();
  await expectReachable(page, ENVIRONMENT);
}, 180_000);
