import { cronOfForm, formOfSchedule } from '../../src/schedule/cron-form';

const all = { kind: 'all' };

test.each([
  ['0 7 * * *', all, { kind: 'once', at: '07:00' }],
  ['30 0 7 1,15,L * *', { kind: 'dates', dates: [1, 15, 'L'] }, { kind: 'once', at: '07:00:30' }],
  [
    '10 8-12/2 * * 1,3',
    { kind: 'weekdays', weekdays: [1, 3] },
    { kind: 'hours', every: 2, from: '08:10', to: '12:10' },
  ],
  ['31 * * * *', all, { kind: 'hours', every: 1, from: '00:31', to: '23:31' }],
  ['*/15 9-17 * * *', all, { kind: 'minutes', every: 15, from: '09:00', to: '17:45' }],
  ['38-59/20 0-1 * * *', all, { kind: 'minutes', every: 20, from: '00:38', to: '01:58' }],
])('the form and "%s" give each other', (cron, days, times) => {
  expect(cronOfForm({ days, times })).toBe(cron);
  expect(formOfSchedule({ cron })).toEqual({ days, times });
});

test('an hourly form has no slot after its end time', () => {
  expect(cronOfForm({ days: all, times: { kind: 'hours', every: 1, from: '08:30', to: '12:00' } })).toBe(
    '30 8-11 * * *',
  );
});

test('the short forms open in the form too', () => {
  expect(cronOfForm(formOfSchedule({ weekly: 'Sun,09:00:00' }))).toBe('0 9 * * 0');
  expect(cronOfForm(formOfSchedule({ monthly: 'L,09:00:00' }))).toBe('0 9 L * *');
  expect(cronOfForm(formOfSchedule({ minutes_interval: 120 }))).toBe('0 */2 * * *');
});

test.each([
  { cron: '0 1,2,9 * * *' },
  { cron: '0 9 * 1 *' },
  { cron: '0 9 * * 1#2' },
  { minutes_interval: 45 },
  { minutes_interval: 90 },
])('the form does not pretend to show %j', (spec) => expect(formOfSchedule(spec)).toBeNull());

test('a form without days, or ending before it starts, is refused', () => {
  expect(() =>
    cronOfForm({ days: { kind: 'dates', dates: [] }, times: { kind: 'once', at: '7:00' } }),
  ).toThrow('at least one day');
  expect(() =>
    cronOfForm({ days: all, times: { kind: 'hours', every: 1, from: '9:00', to: '8:00' } }),
  ).toThrow('before the start');
});
