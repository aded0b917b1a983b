import { ManualClock } from '../../../packages/engine/test/support/engine';
import { createTestServer, refusalOf, type TestServer } from './support/server';

const CALENDAR = '/projects/:project/calendars/:calendar';
const params = { project: 'default', calendar: '中国' };
let server: TestServer;

beforeAll(async () => {
  server = await createTestServer({ clock: new ManualClock('2027-12-10T06:00:00Z') });
});
afterAll(() => server.close());

test('a file is read, saved as a calendar, and followed by a task', async () => {
  const { api } = server;
  const text = '日期,名称,类型\n2027/12/10,年会,放假\n2027/12/11,,补班';
  const { days } = await api.call('POST /projects/:project/calendar-files', { params, body: { text } });
  await api.call(`PUT ${CALENDAR}`, { params, body: { days, revision: 0 } });
  await server.push({
    'a.yaml': 'timezone: UTC\ntasks:\n  a: { virtual: true, schedule: { daily: "9:00", calendar: 中国 } }',
  });

  const tasks = await api.call('GET /projects/:project/tasks', { params, query: {} });
  expect(tasks.items[0].nextRun).toBe('2027-12-11T09:00:00+00:00');
  expect(await api.call('GET /projects/:project/calendars', { params })).toMatchObject([
    {
      name: '中国',
      weekend: [0, 6],
      holidays: 1,
      extraWorkingDays: 1,
      tasks: 1,
      runningOut: true,
      revision: 1,
    },
  ]);
  expect((await api.call(`GET ${CALENDAR}`, { params })).days).toEqual(days);
  expect((await refusalOf(api.call(`DELETE ${CALENDAR}`, { params }))).status).toBe(409);
});

test('only developers change calendars, and bad dates and names are refused', async () => {
  const operator = await server.addUser('olga', { default: 'operator' });
  const put = (api, calendar, date) =>
    refusalOf(
      api.call(`PUT ${CALENDAR}`, {
        params: { ...params, calendar },
        body: { days: [{ date, working: false }] },
      }),
    );
  expect((await put(operator.api, 'other', '2027-01-01')).status).toBe(403);
  expect((await put(server.api, 'other', '2027-02-30')).status).toBe(400);
  expect((await put(server.api, 'a b', '2027-01-01')).status).toBe(400);
  expect(
    (await refusalOf(server.api.call(`GET ${CALENDAR}`, { params: { ...params, calendar: 'other' } })))
      .status,
  ).toBe(404);
});

test('an unclear file is refused, unless the client offers to answer questions', async () => {
  const text = '2027-03-31,Founders Day,Closed,Open';
  const read = (answers?) =>
    server.api.call('POST /projects/:project/calendar-files', { params, body: { text, answers } });
  expect((await refusalOf(read())).status).toBe(400);
  expect(await read([])).toMatchObject({ days: [], questions: [{ label: 'Closed, Open', line: 1 }] });
  expect((await read([{ label: 'Closed, Open', meaning: 'holiday' }])).days).toMatchObject([
    { working: false },
  ]);
});
