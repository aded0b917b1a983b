import { translateAll } from '@daywheel/core/messages/answers';
import { Schedule } from '@daywheel/core/schedule/schedule';
import { readProject } from '../src/project';

const fileOf = (cron) => `tasks:\n  a:\n    shell: ls\n    schedule:\n      cron: '${cron}'`;
const read = (path, text) => translateAll(readProject(new Map([[path, Buffer.from(text)]])), 'en');

function weekdaysOf({ tasks }) {
  const schedule = Schedule.of({ schedule: tasks[0].definition.schedule, timezone: 'UTC' });
  const week = schedule.slotsBetween(Date.parse('2027-03-01'), Date.parse('2027-03-08'));
  return [...new Set(week.map(({ planTime }) => new Date(planTime).toUTCString().slice(0, 3)))].join();
}

test.each([
  [
    '0 0 9 ? * 2-6',
    '"0 0 9 ? * mon-fri" if this comes from Quartz, DolphinScheduler or xxl-job, and "0 0 9 ? * tue-sat"',
  ],
  ['0 9 ? * 1,7', '"0 9 ? * sat,sun" if'],
  ['0 0 9 * * 2 *', '"0 0 9 * * mon *" if'],
  ['0 15 10 ? * 6L', '"0 15 10 ? * friL" if'],
  ['0 15 10 ? * 6#3', '"0 15 10 ? * fri#3" if'],
  ['0 0 9 ? * 2/2 *', '"0 0 9 ? * mon,wed,fri *" if'],
  ['0 0 9 ? * MON/2', '"0 0 9 ? * mon,wed,fri" if'],
  ['0 12 * * ? *', `AWS's form, with the year last; write "0 12 * * *"`],
  ['0 10 ? * 2 *', 'write "0 10 * * mon"'],
  ['cron(0 18 ? * MON-FRI *)', 'write "0 18 * * mon-fri"'],
  ['0 8 1 * ? 2028', 'write "0 0 8 1 * * 2028"'],
  ['0 0 9 ? *', 'The ? stands for the month'],
  ['0 9 * * * 0', `Airflow's second, or Sunday. Write "0 9 * * *"`],
  ['*/90 * * * *', 'Write every: { minutes: 90 }'],
  ['0 0 0/36 * * ?', 'cannot fire every 36 hours'],
  ['0 0 */45 * *', 'cannot fire every 45 days'],
  ['H/15 * * * *', 'in place of H'],
  ['TZ=Asia/Shanghai 0 9 * * *', 'the timezone setting'],
  ['rate(5 minutes)', 'every: { minutes: 5 }'],
  ['@once', 'has no schedule'],
  ['0 0 9 LW * ?', 'W is not supported'],
  ['0 0 9 L-3 * ?', 'cannot have an offset'],
  ['0 0 9 ? * L', 'write sat'],
  ['0 9 * * L5', 'friL'],
  ['0 0 22-2 * * ?', 'cannot wrap around'],
])('%s is refused with its place and what to write', (cron, advice) => {
  expect(read('a.yaml', fileOf(cron)).problems).toMatchObject([
    { file: 'a.yaml', line: 5, message: expect.stringContaining(advice) },
  ]);
});

test.each([
  ['0 9 * * 1-5', 'Mon,Tue,Wed,Thu,Fri'],
  ['0 0 9 * * 1-5', 'Mon,Tue,Wed,Thu,Fri'],
  ['0 0 9 ? * MON-FRI *', 'Mon,Tue,Wed,Thu,Fri'],
  ['0 0 9 ? * 0,6', 'Sat,Sun'],
  ['0 0 9 ? * 1-7', 'Mon,Tue,Wed,Thu,Fri,Sat,Sun'],
  ['0 0 9 ? * tue#1', 'Tue'],
  ['0 30 * * * 0', 'Sun'],
  ['0 0/60 */24 1 * ? *', 'Mon'],
])('%s has one reading, and runs on %s', (cron, weekdays) => {
  const project = read('a.yaml', fileOf(cron));
  expect(project.problems).toEqual([]);
  expect(weekdaysOf(project)).toBe(weekdays);
});

test('a workflow, and a task that is already stored, count weekdays as they did', () => {
  const workflow = read('a.dig', 'schedule:\n  cron>: 0 0 9 ? * 2-6\n+a:\n  echo>: hi');
  expect(workflow.problems).toEqual([]);
  expect(weekdaysOf(workflow)).toBe('Tue,Wed,Thu,Fri,Sat');
  expect(weekdaysOf({ tasks: [{ definition: { schedule: { cron: '0 0 9 ? * 2-6' } } }] })).toBe(
    'Tue,Wed,Thu,Fri,Sat',
  );
});
