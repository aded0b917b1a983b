import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reapLostWorkers } from '@daywheel/engine/scheduling/dispatch/leases';
import { operate } from '../../packages/engine/test/support/operator';
import { openFixture } from './open-fixture';
import { runUntilIdle } from './running';

let opened: Awaited<ReturnType<typeof openFixture>>;
beforeAll(async () => {
  opened = await openFixture('0.1.0', readFileSync(join(__dirname, 'under-way-0.1.0.sql'), 'utf8'));
});
afterAll(() => opened.close());

const params = { project: 'default' };

async function unfinished() {
  const instances = await opened.world.instances();
  return instances
    .filter(({ state }) => state !== 'succeeded')
    .map(({ task, at, kind, state }) => `${task} ${at} ${kind} ${state}`);
}

test("each manual run gets a run group, which its steps share, and a draft's version says that it is one", async () => {
  const { engine } = opened.server;
  expect(
    await engine.query(
      `SELECT g.kind, json_agg(i.id ORDER BY i.id) AS instances
       FROM run_group g JOIN instance i ON i.run_group_id = g.id GROUP BY g.id ORDER BY min(i.id)`,
    ),
  ).toEqual([
    { kind: 'backfill', instances: [33] },
    { kind: 'manual', instances: [129, 134, 135, 136] },
    { kind: 'manual', instances: [140] },
    { kind: 'manual', instances: [141] },
  ]);
  expect(await engine.query('SELECT id FROM version WHERE is_draft')).toEqual([{ id: 5 }]);
});

test('all that 0.1.0 left waiting, queued, running or retrying finishes', async () => {
  const { server, world } = opened;
  expect(await unfinished()).toEqual([
    'load 02-01 01:00 backfill queued',
    'load 03-04 01:00 scheduled running',
    'report 03-04 03:00 scheduled retrying',
    'load 03-05 01:00 manual queued',
    'load 03-05 01:00 manual queued',
    'check 03-05 02:00 scheduled failed',
    'report 03-05 03:00 scheduled waiting',
    'flow 03-05 12:00 scheduled running',
    'flow 03-05 12:00 manual running',
  ]);
  await reapLostWorkers(server.engine);
  await operate(world, 'mark-success', await world.instance('check', '03-05 02:00'));
  await runUntilIdle(world, '2027-03-05 12:02');

  expect(await unfinished()).toEqual([]);
  expect(await server.engine.query("SELECT id FROM instance WHERE state <> 'succeeded'")).toEqual([]);
  const backfills = await server.api.call('GET /projects/:project/backfills', { params });
  expect(backfills.items).toMatchObject([{ id: 1, state: 'succeeded', counts: { succeeded: 2 } }]);
});

test('a new backfill does not take the id of one that was removed', async () => {
  const body = { task: 'load', ranges: [{ from: '2027-01-01', to: '2027-01-01' }] };
  const { id } = await opened.server.api.call('POST /projects/:project/backfills', { params, body });
  expect(id).toBeGreaterThan(7);
});
