import { staleTableJobs } from '@daywheel/engine/features/publishing/tables/stale';
import { openFixture } from './open-fixture';

// In the fixture, load has the output orders, and report is two tasks below it.
const WITH_SQL = `UPDATE version SET type = 'sql',
    definition = definition - 'shell' || '{"sql": {"connection": "dw", "query": "INSERT INTO sums SELECT * FROM Orders"}}'
  WHERE task_id = (SELECT id FROM task WHERE name = 'report')`;

let opened: Awaited<ReturnType<typeof openFixture>>;
beforeAll(async () => {
  opened = await openFixture('0.1.0', WITH_SQL);
});
afterAll(() => opened.close());

test('the tasks that 0.1.0 stored get their tables, without a push or a new version', async () => {
  const { engine } = opened.server;
  const jobs = staleTableJobs(engine);
  for (const { id } of await jobs.pending(10)) await jobs.run(id, new AbortController().signal);
  expect(await jobs.pending(10)).toEqual([]);
  expect(
    await engine.query(
      `SELECT t.name AS task, v.number, u.name, writes FROM task_table u JOIN task t ON t.id = u.task_id
       JOIN version v ON v.id = t.version_id ORDER BY 1, 3`,
    ),
  ).toEqual([
    { task: 'load', number: 1, name: 'public.orders', writes: true },
    { task: 'report', number: 1, name: 'public.orders', writes: false },
    { task: 'report', number: 1, name: 'public.sums', writes: true },
  ]);
});
