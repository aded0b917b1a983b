import { inTurns, nextTurn } from '../src/files/turns';
import { eventually, useRig } from './support/rig';

const rig = useRig({ concurrency: 24 });

test('long tasks that are claimed together all run at once, and a kill ends each', async () => {
  const shell = `echo 1 >> ${rig.folder}/started; sleep 600`;
  const instances = [];
  for (let count = 0; count < 20; count++) instances.push(await rig.launch({ shell }));
  await rig.pids('started', 20);
  expect(await rig.run({ shell: 'echo next' }, { project: 'other' })).toMatchObject({ log: 'next\n' });
  await Promise.all(instances.map(rig.kill));
  for (const id of instances)
    await eventually(async () => expect(await rig.attemptOf(id)).toMatchObject({ reason: 'killed' }));
});

test('a job that falls silent loses none of its output, and keeps its order', async () => {
  const { log } = await rig.run({
    shell: 'for round in 1 2 3; do sleep 0.2; seq 50000; done; sleep 0.2; echo end',
  });
  const round = Array.from({ length: 50_000 }, (_, n) => `${n + 1}\n`).join('');
  expect(log === `${round.repeat(3)}end\n`).toBe(true);
});

test("a project's one start waits for one of another's thousand", async () => {
  const served: number[] = [];
  const owners = [...Array.from({ length: 1000 }, () => 101), 102];
  await Promise.all(owners.map((owner) => nextTurn(owner).then(() => served.push(owner))));
  expect(served.indexOf(102)).toBe(1);
});

test('work that would never end by itself lets the event loop run', async () => {
  let hasLoopRun = false;
  setTimeout(() => (hasLoopRun = true));
  function* untilThen() {
    while (!hasLoopRun) yield;
  }
  expect(await inTurns(101, untilThen(), () => true)).toBe(true);
});
