import { existsSync, writeFileSync } from 'node:fs';
import { LogBudget, QUIET_BYTES } from '../src/logs/budget';
import { eventually, useRig } from './support/rig';

const READ_BYTES = 64 * 1024;

const rig = useRig({ concurrency: 12 });
const untilFile = (name: string) => `until [ -e ${rig.folder}/${name} ]; do sleep 0.05; done`;
const numbers = (count: number) => Array.from({ length: count }, (_, n) => `${n + 1}\n`).join('');

test.each([
  ['the server is slow', false],
  ['the server is away and the disk takes nothing', true],
])('while %s, 500 loud logs stay within one bound, and a quiet one need not wait', (_, isAway) => {
  const budget = new LogBudget(
    () => `${rig.folder}/missing/spool`,
    501,
    () => isAway,
  );
  const output = Buffer.alloc(READ_BYTES);
  for (let id = 0; id < 500; id++) {
    const backlog = budget.newBacklog(id);
    while (budget.admits(backlog)) backlog.append(output);
  }
  expect(budget.total.held).toBeLessThanOrEqual(32 * 2 ** 20 + 500 * (QUIET_BYTES + READ_BYTES));
  const quiet = budget.newBacklog(500);
  quiet.append(Buffer.from('a line\n'));
  expect(budget.admits(quiet)).toBe(true);
});

test('tasks that print at full speed keep every line, and another project is served meanwhile', async () => {
  const endless = await rig.launch({ shell: 'yes' });
  const loud: number[] = [];
  for (let n = 0; n < 8; n++) loud.push(await rig.launch({ shell: `${untilFile('loud')}; seq 400000` }));
  writeFileSync(`${rig.folder}/loud`, '');
  expect((await rig.run({ shell: 'echo quiet' }, { project: 'other' })).log).toBe('quiet\n');
  await rig.kill(endless);
  const expected = numbers(400_000);
  for (const instance of loud) expect((await rig.ended(instance)).log === expected).toBe(true);
});

test('with no server, a task prints more than memory may hold without waiting, and all of it arrives', async () => {
  const instance = await rig.launch({
    shell: `echo $$ > ${rig.folder}/pid; ${untilFile('away')}; seq 1500000; touch ${rig.folder}/printed`,
  });
  await rig.pids('pid');
  await rig.server.restart(async () => {
    writeFileSync(`${rig.folder}/away`, '');
    await eventually(() => expect(existsSync(`${rig.folder}/printed`)).toBe(true));
  });
  expect((await rig.ended(instance)).log === numbers(1_500_000)).toBe(true);
});
