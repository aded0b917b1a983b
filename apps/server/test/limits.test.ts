import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as limits from '@daywheel/core/limits';
import { ManualClock } from '../../../packages/engine/test/support/engine';
import { createTestServer, refusalOf, type TestServer } from './support/server';

const LIMITS: Record<string, number> = limits;
const UNITS = { MiB: 2 ** 20, s: 1000, minute: 60_000 };

test('the page on limits has every maximum, at its true value', () => {
  const page = readFileSync(join(__dirname, '../../../docs/limits.md'), 'utf8');
  const rows = [...page.matchAll(/\| ([\d,]+) ?(\w*) +\| `(\w+)`/g)];
  const stated = rows.map(([, count, unit, name]) => [
    name,
    Number(count.replaceAll(',', '')) * (UNITS[unit] ?? 1),
  ]);
  const maxima = Object.entries(limits).filter(([name]) => /^(MAX|LOG)/.test(name));
  expect(Object.fromEntries(stated)).toEqual(Object.fromEntries(maxima));
});

let server: TestServer;
const everyMinute = { virtual: true, schedule: { minutes_interval: 1 } };
beforeAll(async () => {
  server = await createTestServer({ clock: new ManualClock('2027-03-01T00:00Z') });
  await server.api.call('PATCH /projects/:project', { params, body: { timezone: 'UTC' } });
  await pushTasks({ minutely: everyMinute });
});
afterAll(() => server.close());

const params = { project: 'default' };
const text = (length: number) => 'x'.repeat(length);
const list = <T>(length: number, make: (n: number) => T) => Array.from({ length }, (_, n) => make(n));
const named = <T>(length: number, value: T) => Object.fromEntries(list(length, (n) => [`n${n}`, value]));
const pushTasks = (tasks: object) =>
  server.push({ 'tasks.yaml': JSON.stringify({ tasks }) }, { effective: 'immediate' });
const pushTask = (task: object) => pushTasks({ task: { shell: 'true', ...task } });
const backfill = (ranges: { from: string; to: string }[]) =>
  server.api.call('POST /projects/:project/backfills', { params, body: { task: 'minutely', ranges } });

/** Each is given the first value past the limit. */
const PAST: Partial<Record<keyof typeof limits, (over: number) => Promise<unknown>>> = {
  MAX_FILE_BYTES: (over) => server.push({ big: text(over) }),
  MAX_PUSH_FILES: (over) => server.push(named(over, '')),
  MAX_INSTANCES_PER_PUBLISH: (over) => pushTasks(named(Math.ceil(over / 1440) + 1, everyMinute)),
  MAX_AWAITED: () =>
    pushTasks(named(20, { ...everyMinute, depends_on: [{ task: 'minutely', match: 'earlier' }] })),
  MAX_NAME_LENGTH: (over) => pushTasks({ [text(over)]: everyMinute }),
  MAX_TEXT_LENGTH: (over) => pushTask({ description: text(over) }),
  MAX_CODE_LENGTH: (over) => pushTask({ shell: text(over) }),
  MAX_DEPENDENCIES: (over) => pushTask({ depends_on: list(over, (n) => `n${n}`) }),
  MAX_LIST_LENGTH: (over) => pushTask({ env: named(over, '1') }),
  MAX_DURATION_DAYS: (over) => pushTask({ timeout: `${over}d` }),
  MAX_RERUN_TIMES: (over) => pushTask({ rerun: { times: over } }),
  MAX_ACTIVE: (over) => pushTask({ max_active: over }),
  MAX_WORKFLOW_LENGTH: (over) => server.push({ 'flow.dig': `echo>: ${text(over)}` }),
  MAX_BACKFILL_INSTANCES: () => backfill([{ from: '1971-01-01', to: '2027-01-01' }]),
  MAX_BACKFILL_RANGES: (over) => backfill(list(over, () => ({ from: '2027-01-01', to: '2027-01-01' }))),
  MAX_BULK_ITEMS: (over) =>
    server.api.call('POST /projects/:project/instance-operations', {
      params,
      body: { operation: 'kill', ids: list(over, (n) => n + 1) },
    }),
  MAX_SECRET_LENGTH: (over) =>
    server.api.call('PUT /projects/:project/secrets/:secret', {
      params: { ...params, secret: 's' },
      body: { value: text(over) },
    }),
  MAX_CALENDAR_FILE_LENGTH: (over) =>
    server.api.call('POST /projects/:project/calendar-files', { params, body: { text: text(over) } }),
  MAX_REQUEST_BYTES: (over) => server.api.call('POST /workflows/check', { body: { text: text(over) } }),
  MAX_PAGE_SIZE: (limit) => server.api.call('GET /projects/:project/instances', { params, query: { limit } }),
};

test.each(Object.entries(PAST))(
  'input past %s is refused with the limit, and stores nothing',
  async (name, send) => {
    const { status, message, problems } = await refusalOf(send(LIMITS[name] + 1));
    expect([400, 413]).toContain(status);
    expect(problems[0]?.message ?? message).toMatch(new RegExp(`\\b${LIMITS[name]}\\b`));
    expect(await server.engine.query('SELECT name FROM task UNION ALL SELECT name FROM backfill')).toEqual([
      { name: 'minutely' },
    ]);
  },
);
