import { generateDue } from '@daywheel/engine/scheduling/generation/generate';
import { ManualClock } from '../../../packages/engine/test/support/engine';
import { startMailServer } from '../../../packages/engine/test/support/mail-server';
import { eventually } from './support/rig';
import { API_KEY, startTreasureData } from './support/treasure-data';
import { Run, useWorkflows } from './support/workflows';

const clock = new ManualClock('2027-03-01T06:00:00Z');
const { rig, push } = useWorkflows({ clock });

let mail;
let td;
beforeAll(async () => ([mail, td] = await Promise.all([startMailServer(), startTreasureData()])));
afterAll(() => Promise.all([mail.close(), td.close()]));

async function at(time) {
  clock.set(time);
  await generateDue(rig.engine);
  rig.engine.signals.send('timers');
}

async function runOf(taskId, date) {
  const [{ id }] = await rig.engine.query(
    'SELECT id FROM instance WHERE task_id = $1 AND plan_date = $2 AND parent_id IS NULL',
    [taskId, date],
  );
  return new Run(rig, id);
}

test('a late workflow mails its SLA notice, goes on, and ends as failed; its downstream waits', async () => {
  await rig.setConnection('mail', mail.settings, mail.connection.password);
  await rig.setConnection('td', { type: 'treasure_data', endpoint: td.endpoint, database: 'dw' }, API_KEY);
  const files = {
    'late.txt': '${session_date} is late for ${team}',
    'report.dig':
      'schedule: {daily>: "07:00"}\ndepends_on: [load]\nsla: {duration: "01:00", alert: false, +say: {echo>: not started}}\n+a: {echo>: report}',
  };
  const load = await push(
    `
schedule:
  daily>: 07:00:00
_export: {team: finance}
sla:
  time: 02:00
  fail: true
  +tell:
    mail>: late.txt
    subject: Late
    to: [team@example.com]
+since: {echo>: "\${session_date} since \${last_executed_session_time}"}
+query: {td>: , query: SELECT endless}`,
    { files, name: 'load' },
  );
  const [{ id: report }] = await rig.engine.query("SELECT id FROM task WHERE name = 'report'");
  const [first, waiting] = [await runOf(load, '2027-03-01'), await runOf(report, '2027-03-01')];

  await at('2027-03-01T07:00:00Z');
  await eventually(() => expect(td.jobs).toHaveLength(1));
  await at('2027-03-02T02:00:01Z');
  await first.reach('^sla succeeded');
  await waiting.reach('^sla succeeded');
  expect(mail.received).toEqual([
    { to: ['team@example.com'], source: expect.stringContaining('2027-03-01 is late for finance') },
  ]);
  expect(await waiting.lines()).toEqual(['not started']);

  td.jobs[0].status = 'success';
  expect(await first.ended()).toMatchObject({
    reason: 'sla',
    tree: ['+since succeeded', '+query succeeded', '^sla succeeded', ' +tell succeeded'],
  });

  await at('2027-03-02T07:00:00Z');
  await eventually(() => expect(td.jobs).toHaveLength(2));
  td.jobs[1].status = 'success';
  expect((await (await runOf(load, '2027-03-02')).ended()).lines[0]).toBe(
    '2027-03-02 since 2027-03-01T00:00:00+00:00',
  );
  expect((await (await runOf(report, '2027-03-02')).ended()).lines).toEqual(['report']);
});
