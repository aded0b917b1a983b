import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { translateAll } from '@daywheel/core/messages/answers';
import { localDate } from '@daywheel/core/time/zone';
import { attention } from '@daywheel/engine/features/diagnosis/attention';
import { dayOf } from '@daywheel/engine/features/diagnosis/day';
import { setPoolLimit } from '@daywheel/engine/scheduling/dispatch/pools';
import { admin } from '../../../packages/engine/test/support/engine';
import { eventually } from './support/rig';
import { useWorkflows } from './support/workflows';

const { rig, start } = useWorkflows({}, 2);

async function causesOf(id: number) {
  const day = dayOf({ id: 1, timezone: 'UTC' }, localDate(rig.engine.clock.now(), 'UTC'));
  return translateAll(await attention(rig.engine, day, admin), 'en').causes.filter(
    ({ instanceId }) => instanceId === id,
  );
}

test('a run needs attention while one of its steps fails and has retries left', async () => {
  const run = await start('+load:\n  +a:\n    _retry: { limit: 5, interval: 600 }\n    sh>: exit 1\n');
  await run.reach('+a retrying');
  expect(await causesOf(run.id)).toMatchObject([
    { kind: 'failing', failures: 1, until: expect.any(String), message: expect.stringMatching(/^\+a: .*1/) },
  ]);
  await run.operate('kill');
});

test('a run needs attention while its next step cannot get a worker', async () => {
  const run = await start('+a:\n  sh>: until test -e OUT/go; do sleep 0.05; done\n+b:\n  echo>: b\n');
  await run.reach('+a running');
  await setPoolLimit(rig.engine, 'default', 0);
  writeFileSync(join(rig.folder, 'go'), '');
  await eventually(async () => expect(await causesOf(run.id)).toMatchObject([{ kind: 'pool_full' }]));
  await setPoolLimit(rig.engine, 'default', null);
  await run.ended();
  expect(await causesOf(run.id)).toEqual([]);
});
