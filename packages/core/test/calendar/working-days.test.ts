import { coveredUntil, isRunningOut, withEdits } from '../../src/calendar/calendar';
import { readDays } from '../../src/calendar/read-days';
import { workingDaysOf } from '../../src/calendar/working-days';
import { taskDefinitionSchema } from '../../src/definition/task';
import { matchUpstream } from '../../src/matching/match';
import { Schedule, timingOf } from '../../src/schedule/schedule';
import { timelineOf } from '../../src/schedule/timeline';
import { at, SHANGHAI, shown } from '../support/timings';

const { days } = readDays('2027-10-01..2027-10-07\n2027-10-09 working\n2027-10-29', at('2027-01-01'));
const calendars = new Map([
  ['cn', workingDaysOf({ weekend: [0, 6], days })],
  ['gulf', workingDaysOf({ weekend: [5, 6], days: [] })],
]);
const parse = (schedule) => taskDefinitionSchema.parse({ virtual: true, schedule });
const timing = (schedule) => timingOf(parse(schedule), SHANGHAI, calendars);
const dates = (schedule, from, to) =>
  Schedule.of(timing({ daily: '09:00', ...schedule }))
    .slotsBetween(at(from), at(to))
    .map((slot) => slot.date.slice(5));

test('only working days have slots, extra ones included', () => {
  expect(dates({ calendar: 'cn' }, '2027-09-30', '2027-10-12')).toEqual(['09-30', '10-08', '10-09', '10-11']);
  expect(dates({ calendar: 'gulf' }, '2027-09-30', '2027-10-05')).toEqual(['09-30', '10-03', '10-04']);
});

test.each([
  ['first', ['09-01', '10-08']],
  ['2nd', ['09-02', '10-09']],
  ['last', ['09-30', '10-28']],
  ['-2', ['09-29', '10-27']],
  [22, ['09-30']],
])('working_day: %s picks %j', (nth, expected) => {
  expect(dates({ calendar: 'cn', working_day: nth }, '2027-09-01', '2027-11-01')).toEqual(expected);
});

test('the first working day after a break can wait for every day of it', () => {
  const schedule = Schedule.of(timing({ daily: '09:00', calendar: 'cn' }));
  const upstream = timelineOf(timing({ daily: '23:00' }));
  const slots = shown(
    matchUpstream(schedule, schedule.next(at('2027-10-01')), upstream, { match: 'since_previous' }),
  );
  expect([slots.length, slots[0], slots.at(-1)]).toEqual([8, '09-30 23:00', '10-07 23:00']);
});

test('working_day needs a calendar, and a schedule that does not choose days as well', () => {
  expect(() => parse({ daily: '9:00', working_day: 1 })).toThrow('working_day_needs_calendar');
  expect(() => parse({ monthly: '1,9:00', calendar: 'cn', working_day: 1 })).toThrow(
    'working_day_chooses_day',
  );
  expect(() => parse({ daily: '9:00', calendar: 'cn', working_day: 0 })).toThrow('working_day_rule');
  expect(parse({ cron: '0 9 * 3,6,9,12 *', calendar: 'cn', working_day: 'last' }).schedule.working_day).toBe(
    -1,
  );
});

test('a calendar covers the years that it lists, and a New Year break is no year', () => {
  expect(coveredUntil({ days: [...days, { date: '2028-01-03', working: false, name: '' }] })).toBe(
    '2027-12-31',
  );
  expect(['2027-12-01', '2027-12-02'].map((today) => isRunningOut('2027-12-31', today))).toEqual([
    false,
    true,
  ]);
  expect(isRunningOut(coveredUntil({ days: [] }), '2027-12-31')).toBe(false);
});

test("one person's edits keep what another saved meanwhile", () => {
  const calendar = (text, weekend = [0, 6]) => ({ weekend, days: readDays(text, at('2027-01-01')).days });
  const opened = calendar('2027-01-01\n2027-01-02\n2027-01-03');
  const edited = calendar('2027-01-02\n2027-01-03\n2027-01-09 working', [6, 0]);
  const latest = calendar('2027-01-01\n2027-01-02\n2027-01-05', [5, 6]);
  expect(withEdits(latest, opened, edited)).toEqual(
    calendar('2027-01-02\n2027-01-05\n2027-01-09 working', [5, 6]),
  );
});
