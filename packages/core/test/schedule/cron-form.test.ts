import { CronExpressionParser } from 'cron-parser';
import fc from 'fast-check';
import { readTaskFile, writeTaskFile } from '../../src/definition/task-file';
import { translateAll } from '../../src/messages/answers';
import { cronsOf, formOfSchedule, scheduleOfForm } from '../../src/schedule/cron-form';
import { Schedule } from '../../src/schedule/schedule';
import { DAY, MINUTE } from '../../src/time/duration';
import { formatTimeOfDay } from '../../src/time/time-of-day';
import { SEEDED, shown, timing } from '../support/timings';

const all = { kind: 'all' };
const minutes = (every, from, to, days = all) => ({ days, times: { kind: 'minutes', every, from, to } });
const slotsOn = (form, date, zone = 'UTC') => Schedule.of(timing(scheduleOfForm(form), zone)).slotsOn(date);

const clock = (seconds) => formatTimeOfDay(seconds).replace(/:00$/, '');
const secondsOf = (time) => Date.parse(`1970-01-01T${time}Z`) / 1000;
const anyTime = fc.oneof(
  fc.constantFrom(0, 1800, 86_340, 86_399),
  fc.nat(47).map((half) => half * 1800),
  fc.nat(1439).map((minute) => minute * 60),
  fc.nat(86_399),
);
const anyRepeat = (kind, every) =>
  fc
    .tuple(every, anyTime, anyTime)
    .map(([every, a, b]) => ({ kind, every, from: clock(Math.min(a, b)), to: clock(Math.max(a, b)) }));
const anyForm = fc.record(
  {
    days: fc.oneof(
      fc.constant(all),
      fc
        .subarray([1, 2, 3, 4, 5, 6, 0], { minLength: 1 })
        .map((weekdays) => ({ kind: 'weekdays', weekdays })),
      fc.subarray([1, 2, 27, 28, 31, 'L'], { minLength: 1 }).map((dates) => ({ kind: 'dates', dates })),
    ),
    times: fc.oneof(
      anyTime.map((at) => ({ kind: 'once', at: clock(at) })),
      anyRepeat('hours', fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 24 }))),
      anyRepeat('minutes', fc.constantFrom(10, 15, 30, 45, 60, 90, 120)),
      anyRepeat('minutes', fc.integer({ min: 1, max: 1440 })),
    ),
  },
  { noNullPrototype: true },
);

/** A week that has the end of a short month in it. */
const [FROM, UNTIL] = [Date.parse('2027-02-25'), Date.parse('2027-03-04')];

function timesSaidBy({ days, times }) {
  const said = [];
  for (let day = FROM; day < UNTIL; day += DAY) {
    const date = new Date(day);
    const names = [date.getUTCDate(), new Date(day + DAY).getUTCDate() === 1 && 'L'];
    if (days.kind === 'weekdays' && !days.weekdays.includes(date.getUTCDay())) continue;
    if (days.kind === 'dates' && !days.dates.some((chosen) => names.includes(chosen))) continue;
    const step = times.kind === 'once' ? 1 : times.every * (times.kind === 'hours' ? 3600 : 60);
    for (let time = secondsOf(times.at ?? times.from); time <= secondsOf(times.at ?? times.to); time += step)
      said.push(day + time * 1000);
  }
  return said;
}

const planTimesOf = (spec) =>
  Schedule.of(timing(spec, 'UTC'))
    .slotsBetween(FROM, UNTIL)
    .map(({ planTime }) => planTime);

test('any form has just the slots that its fields say, and so have the crons that it shows', () => {
  const property = fc.property(anyForm, fc.boolean(), (form, shortForms) => {
    const spec = scheduleOfForm(form, { shortForms });
    expect(planTimesOf(spec)).toEqual(timesSaidBy(form));
    const ofCrons = cronsOf(spec).flatMap((cron) => planTimesOf({ cron }));
    expect(ofCrons.sort((a, b) => a - b)).toEqual(timesSaidBy(form));
  });
  fc.assert(property, SEEDED);
});

test('any form reopens as it was filled in, after its task was written to a file and read again', () => {
  const property = fc.property(anyForm, fc.boolean(), (form, shortForms) => {
    const schedule = scheduleOfForm(form, { shortForms });
    const text = writeTaskFile([{ name: 'a', definition: { virtual: true, schedule } }]);
    const { tasks, problems } = readTaskFile('a.yaml', text);
    expect(problems).toEqual([]);
    expect(tasks[0].definition.schedule).toEqual(schedule);
    expect(formOfSchedule(tasks[0].definition.schedule)).toEqual(form);
  });
  fc.assert(property, SEEDED);
});

test.each([
  [minutes(30, '09:30', '15:00'), ['30 9-14 * * *', '0 10-15 * * *']],
  [minutes(15, '09:30', '23:59'), ['30,45 9 * * *', '*/15 10-23 * * *']],
  [minutes(10, '09:00', '09:30'), ['0-30/10 9 * * *']],
  [minutes(45, '00:00', '23:59'), ['0,45 */3 * * *', '30 1-22/3 * * *', '15 2-23/3 * * *']],
  [minutes(20, '08:00:30', '09:45', { kind: 'weekdays', weekdays: [5, 4, 3] }), ['30 */20 8,9 * * wed-fri']],
])('%j is shown as %j, which another parser reads alike', (form, crons) => {
  expect(cronsOf(scheduleOfForm(form))).toEqual(crons);
  const options = { tz: 'UTC', currentDate: FROM - 1, endDate: FROM + DAY - 1 };
  const fired = crons.flatMap((cron) => CronExpressionParser.parse(cron, options).take(100));
  expect(fired.map((date) => date.getTime()).sort((a, b) => a - b)).toEqual(
    slotsOn(form, '2027-02-25').map(({ planTime }) => planTime),
  );
});

test.each([
  { daily: '07:00:00' },
  { hourly: '05:30' },
  { hourly: '59:30' },
  { weekly: 'Sun,07:00:00' },
  { monthly: 'L,23:00:00' },
  { cron: '0 7 * * mon,wed' },
  { cron: '30 0 7 1,15,L * *' },
  { cron: '0 */2 * * *' },
  { cron: '*/15 9-17 * * *' },
])('the form writes %j back as it was, and so keeps its session times', (spec) => {
  expect(scheduleOfForm(formOfSchedule(spec))).toEqual(spec);
});

test('moving an hourly task to a later minute keeps its last hour', () => {
  const { days, times } = formOfSchedule({ hourly: '05:00' });
  expect(scheduleOfForm({ days, times: { ...times, from: '00:50' } })).toEqual({ hourly: '50:00' });
});

test('a cron opens with the times that it really has', () => {
  expect(formOfSchedule({ cron: '0-30/10 9 * * *' })).toEqual(minutes(10, '09:00', '09:30'));
  expect(formOfSchedule({ minutes_interval: 45 })).toEqual(minutes(45, '00:00', '23:59'));
});

test.each(['0 1,2,9 * * *', '0 9 * 1 *', '0 9 * * 1#2', '*/45 * * * *', '30-59/15 9-17 * * *'])(
  'the form does not pretend to show %s',
  (cron) => expect(formOfSchedule({ cron })).toBeNull(),
);

test('frequency and periods follow from the slots, whatever the unit', () => {
  const frequency = (form) => Schedule.of(timing(scheduleOfForm(form))).frequency;
  const lengths = (form) =>
    slotsOn(form, '2027-03-01').map((slot) => (slot.periodEnd - slot.periodStart) / MINUTE);
  const forms = [minutes(45, '09:00', '11:15'), minutes(90, '09:00', '12:00'), minutes(45, '09:00', '09:30')];
  expect(forms.map(frequency)).toEqual(['minute', 'hour', 'day']);
  expect(forms.map(lengths)).toEqual([[45, 15, 30, 45], [60, 120, 120], [1440]]);
});

test('a repeat follows the wall clock, unless it is the same in every hour', () => {
  const zone = 'America/New_York';
  const night = minutes(45, '01:00', '03:15');
  const timesOn = (date) => shown(slotsOn(night, date, zone), zone).map((time) => time.slice(6));
  expect(timesOn('2027-03-14')).toEqual(['01:00', '01:45', '03:15', '03:30']);
  expect(timesOn('2027-11-07')).toEqual(['01:00', '01:45', '02:30', '03:15']);
  const allDay = minutes(60, '00:10', '23:30');
  expect(['2027-03-14', '2027-11-07'].map((date) => slotsOn(allDay, date, zone).length)).toEqual([23, 25]);
});

test('repeats are the same schedule only if their settings are, in any order', () => {
  const keyOf = (every) => Schedule.of({ timezone: 'UTC', schedule: { every } }).key;
  expect(keyOf({ minutes: 45, weekdays: ['Mon'] })).toBe(keyOf({ weekdays: ['Mon'], minutes: 45 }));
  expect(keyOf({ minutes: 45, weekdays: ['Mon'] })).not.toBe(keyOf({ minutes: 45, weekdays: ['Tue'] }));
});

test.each([
  [minutes(5, '9:00', '10:00', { kind: 'dates', dates: [] }), 'at least one day'],
  [minutes(5, '9:00', '8:00'), 'before the start'],
  [minutes(0, '9:00', '10:00'), 'every 1 to 1440 minutes'],
])('the form %j is refused', (form, cause) => expect(() => scheduleOfForm(form)).toThrow(cause));

test.each([
  ['30m', 'a map of settings, such as minutes, hours'],
  ['{ from: "09:00" }', 'needs one of minutes, hours'],
  ['{ minutes: 0 }', 'from 1 to 1440'],
  ['{ hours: 1, from: "22:00", to: "06:00" }', 'before from'],
  ['{ hours: 1, weekdays: [] }', 'at least one day'],
  ['{ hours: 1, weekdays: [mon], dates: [1] }', 'either weekdays or dates'],
  ['{ hours: 1, dates: [32] }', 'not a day of the month'],
  ['{ hours: 1, weekdays: [] }, calendar: a, working_day: 1', 'at least one day'],
])('every: %s is refused in a task file', (every, cause) => {
  const { problems } = readTaskFile('a.yaml', `tasks:\n  a: { shell: ls, schedule: { every: ${every} } }`);
  expect(translateAll(problems, 'en')).toMatchObject([{ line: 2, message: expect.stringContaining(cause) }]);
});
