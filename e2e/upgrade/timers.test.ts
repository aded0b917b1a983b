import { MINUTE } from '@daywheel/core/time/duration';
import { parseTime } from '@daywheel/core/time/zone';
import { WRITTEN_AT, ZONE } from './fixture';
import { openFixture } from './open-fixture';

const SOON = parseTime(WRITTEN_AT, ZONE) + MINUTE;

// The fixture's three runs of a workflow are put back to their last steps, with the due times that 0.1.0 stored.
// Step 25 of run 15 sleeps, step 32 of run 22 polls an instance that has failed, and run 29 is about to time out.
const UNDER_WAY = `
  UPDATE version SET definition = definition || '{"timeout": "10m"}' WHERE type = 'workflow';
  UPDATE instance SET state = 'running', ended_at = NULL WHERE id IN (15, 23, 25, 22, 30, 32, 29, 34, 36);
  UPDATE instance SET due_at = ${SOON} WHERE id IN (25, 32, 29);
  UPDATE instance SET due_at = ${SOON + MINUTE} WHERE id IN (15, 22, 36);
  UPDATE step SET awaits = jsonb_build_object(
    'instanceId', (SELECT min(id) FROM instance WHERE state = 'failed'), 'ignoreFailure', false) WHERE id = 32;`;

let opened: Awaited<ReturnType<typeof openFixture>>;
beforeAll(async () => {
  opened = await openFixture('0.1.0', UNDER_WAY);
});
afterAll(() => opened.close());

test.each(['timer = NULL', 'due_at = NULL', "state = 'queued'"])(
  'a running instance with a timer is refused %s',
  async (change) => {
    const changed = opened.server.engine.query(`UPDATE instance SET ${change} WHERE id = 25`);
    await expect(changed).rejects.toThrow('instance_timer_named');
  },
);

test('workflows that 0.1.0 left sleeping, polling and near their timeout go on as they would have', async () => {
  await opened.world.at(SOON);
  expect(await opened.world.states('flow')).toEqual([
    '03-03 12:00 succeeded',
    '03-04 12:00 failed error',
    '03-05 12:00 failed timeout',
  ]);
});
