import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { controlBackfill } from '@daywheel/engine/features/backfill/control';
import { showBackfill } from '@daywheel/engine/features/backfill/progress';
import { startBackfill } from '@daywheel/engine/features/backfill/start';
import { admin } from '../../../packages/engine/test/support/engine';
import { eventually, isAlive } from './support/rig';
import { Run, useWorkflows } from './support/workflows';

const { rig, push } = useWorkflows();

/** Backfills three days of a daily workflow with these steps, one day at a time. */
async function backfill(name: string, steps: string) {
  await push(`schedule: {daily>: "07:00", end: 2020-12-31}\n${steps}`, { name });
  const ranges = [{ from: '2020-03-01', to: '2020-03-03' }];
  const request = backfillRequestSchema.parse({ task: name, ranges });
  const { id } = await startBackfill(rig.engine, 1, request, admin);
  const runs = await rig.engine.query(
    'SELECT id FROM instance WHERE run_group_id = $1 AND parent_id IS NULL ORDER BY plan_time',
    [id],
  );
  return {
    runs: runs.map((run) => new Run(rig, run.id)),
    counts: async () => (await showBackfill(rig.engine, 1, id)).counts,
    control: (operation, kill = false) =>
      controlBackfill(rig.engine, { projectId: 1, id, operation, kill, actor: admin }),
  };
}

test('a paused backfill lets the run under way finish its steps, and starts the next on resume', async () => {
  const { runs, counts, control } = await backfill(
    'paused',
    `+a: {sh>: "until [ -e OUT/go ]; do sleep 0.05; done"}\n+b: {echo>: "\${session_date}"}`,
  );
  await runs[0].reach('+a running');
  await control('pause');
  writeFileSync(join(rig.folder, 'go'), '');
  expect((await runs[0].ended()).lines).toEqual(['2020-03-01']);
  expect(await runs[1].tree()).toEqual([]);

  await control('resume');
  expect((await runs[2].ended()).lines).toEqual(['2020-03-03']);
  expect(await counts()).toMatchObject({ succeeded: 3 });
});

test('cancelling a backfill with a kill reaches the steps of its runs', async () => {
  const { runs, counts, control } = await backfill(
    'cancelled',
    '+a: {sh>: "echo $$$$ >> OUT/cancelled; exec sleep 600"}\n+b: {echo>: never}',
  );
  const pids = await rig.pids('cancelled');
  await control('cancel', true);
  expect(await runs[0].ended()).toMatchObject({ reason: 'killed', tree: ['+a failed', '+b skipped'] });
  expect(pids.filter(isAlive)).toEqual([]);
  await eventually(async () => expect(await counts()).toMatchObject({ failed: 1, skipped: 2 }));
});

test('a step that fails after its backfill was cancelled is not retried, and neither is its run', async () => {
  const { runs, control } = await backfill(
    'unretried',
    '_retry: 2\n+a: {_retry: 2, sh>: "until [ -e OUT/fail ]; do sleep 0.05; done; exit 1"}',
  );
  await runs[0].reach('+a running');
  await control('cancel');
  writeFileSync(join(rig.folder, 'fail'), '');
  expect(await runs[0].ended()).toMatchObject({ reason: 'exit_code', tree: ['+a failed'] });
});
