import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { showBackfill } from '../src/features/backfill/progress';
import { startBackfill } from '../src/features/backfill/start';
import { runNow } from '../src/features/publishing/run-now';
import { admin } from './support/engine';
import { daily, projectId } from './support/operator';
import { useWorlds } from './support/world';

const start = useWorlds();

/** One slot of `a`, with its scheduled instance, a backfill's, and two manual runs. */
async function oneSlotFourTimes() {
  const world = await start('2027-03-01 06:00');
  await world.publish({ a: daily('07:00') });
  await world.at('2027-03-01 07:00');
  const request = backfillRequestSchema.parse({
    task: 'a',
    ranges: [{ from: '2027-03-01', to: '2027-03-01' }],
  });
  const { id } = await startBackfill(world.engine, await projectId(world), request, admin);
  const run = { taskId: await world.taskId('a'), actor: admin };
  await runNow(world.engine, run);
  await runNow(world.engine, run);
  return { world, backfillId: id! };
}

test('a backfill and each manual run have a run group of their own, and only the first is shown as a backfill', async () => {
  const { world, backfillId } = await oneSlotFourTimes();
  const groups = await world.engine.query<{ id: number }>(
    `SELECT g.id, g.kind, count(*) FROM run_group g JOIN instance i ON (i.run_group_id, i.kind) = (g.id, g.kind)
     GROUP BY g.id ORDER BY g.id`,
  );
  expect(groups).toMatchObject([
    { id: backfillId, kind: 'backfill', count: 1 },
    { kind: 'manual', count: 1 },
    { kind: 'manual', count: 1 },
  ]);
  await expect(showBackfill(world.engine, await projectId(world), groups[1].id)).rejects.toThrow(
    'There is no backfill',
  );
});

test('the database refuses state that contradicts itself', async () => {
  const { world } = await oneSlotFourTimes();
  const refusals = {
    "UPDATE instance SET kind = 'manual' WHERE kind = 'scheduled'": 'instance_run_group',
    "UPDATE instance SET kind = 'scheduled' WHERE kind = 'manual'": 'instance_run_group',
    "UPDATE instance SET run_group_id = -id WHERE kind = 'manual'": 'instance_run_group',
    "UPDATE instance SET stands_in = false WHERE kind = 'scheduled'": 'instance_stands_in',
    "UPDATE backfill SET id = (SELECT min(id) FROM run_group WHERE kind = 'manual')": 'backfill_id_kind_fkey',
    'UPDATE version SET is_draft = true': 'version_number',
    'UPDATE version SET number = NULL': 'version_number',
  };
  for (const [change, constraint] of Object.entries(refusals))
    await expect(world.engine.query(change)).rejects.toThrow(constraint);
});
