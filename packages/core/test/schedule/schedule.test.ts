import { CronExpressionParser } from 'cron-parser';
import fc from 'fast-check';
import { Schedule } from '../../src/schedule/schedule';
import { DAY, HOUR } from '../../src/time/duration';
import { formatTime, localDate } from '../../src/time/zone';
import cases from '../fixtures/slots.json';
import { anyChange, anySchedule, at, SEEDED, shown, timing } from '../support/timings';

test.each(cases)('slots: $name', ({ schedule: spec, timezone, from, to, frequency, slots }) => {
  const schedule = Schedule.of(timing(spec, timezone));
  const found = schedule
    .slotsBetween(Date.parse(from), Date.parse(to))
    .filter((slot) => schedule.isEffective(slot));
  expect(schedule.frequency).toBe(frequency);
  expect(
    found.map((slot) => ({
      planTime: formatTime(slot.planTime, timezone),
      sessionTime: formatTime(slot.sessionTime, timezone),
    })),
  ).toEqual(slots);
});

function expectAroundChanges(check) {
  const property = fc.property(anySchedule, anyChange, (spec, { zone, time }) => {
    const schedule = Schedule.of(timing(spec, zone));
    check(schedule, schedule.slotsBetween(time - 1.5 * DAY, time + 1.5 * DAY));
  });
  fc.assert(property, SEEDED);
}

test('slots strictly increase, and their periods never go back or are empty', () => {
  expectAroundChanges((_, slots) => {
    const wrong = slots.slice(1).filter((slot, index) => {
      const before = slots[index];
      return (
        slot.planTime <= before.planTime ||
        slot.periodStart < before.periodStart ||
        slot.periodEnd < before.periodEnd ||
        slot.periodEnd <= slot.periodStart
      );
    });
    expect(wrong).toEqual([]);
  });
});

test('previous and next are inverses', () => {
  expectAroundChanges((schedule, slots) => {
    const times = slots.map((slot) => slot.planTime);
    expect(times.slice(0, -1).map((time) => schedule.next(time).planTime)).toEqual(times.slice(1));
    expect(times.slice(1).map((time) => schedule.previous(time).planTime)).toEqual(times.slice(0, -1));
  });
});

test("a slot's date is that of its plan time, and its own period finds it", () => {
  expectAroundChanges((schedule, slots) => {
    const isFound = (slot) =>
      schedule
        .slotsOverlapping(slot.periodStart, slot.periodEnd)
        .some((other) => other.planTime === slot.planTime);
    expect(
      slots.filter((slot) => slot.date !== localDate(slot.planTime, schedule.timezone) || !isFound(slot)),
    ).toEqual([]);
  });
});

test.each([
  '0 9 L * *',
  '0 9 * * 5L',
  '0 9 * * 1#2',
  '0 9 * jan,jul mon-sun',
  '*/25 3-5 1,15,L * ?',
  '5 0 9 ? * 7',
])("%s fires when the parser's own iterator does", (cron) => {
  const from = Date.parse('2027-01-01T00:00:01Z');
  const expected = CronExpressionParser.parse(cron, { tz: 'UTC', currentDate: from }).take(30);
  const slots = Schedule.of(timing({ cron }, 'UTC')).slotsBetween(from, expected.at(-1).getTime() + 1);
  expect(slots.map((slot) => slot.planTime)).toEqual(expected.map((date) => date.getTime()));
});

test('a time that the clocks push past midnight still stands for its own day', () => {
  const zone = 'America/Nuuk';
  const slots = Schedule.of(timing({ daily: '23:30' }, zone)).slotsBetween(
    at('2027-03-27', zone),
    at('2027-03-29', zone),
  );
  expect(shown(slots, zone)).toEqual(['03-28 00:30', '03-28 23:30']);
  expect(slots.map((slot) => localDate(slot.sessionTime, zone))).toEqual(['2027-03-27', '2027-03-28']);
});

test('two half days cover a day of 23 hours', () => {
  const slots = Schedule.of(timing({ cron: '0 0,12 * * *' }, 'America/New_York')).slotsOn('2027-03-14');
  expect(slots.map((slot) => (slot.periodEnd - slot.periodStart) / HOUR)).toEqual([11, 12]);
});

test('a schedule with a year has no slots outside it', () => {
  const schedule = Schedule.of(timing({ cron: '0 0 9 1 1 ? 2030,2040' }));
  expect(schedule.next(at('2027-01-01')).date).toBe('2030-01-01');
  expect(schedule.next(at('2030-06-01')).date).toBe('2040-01-01');
  expect(schedule.next(at('2040-06-01'))).toBeNull();
  expect(schedule.previous(at('2029-06-01'))).toBeNull();
});

test('the order of keys and the skip settings make no difference to a schedule', () => {
  const plain = Schedule.of(timing({ daily: '7:00', end: '2030-01-01' }));
  const schedule = { end: '2030-01-01', skip_on_overtime: true, daily: '07:00:00' };
  expect(Schedule.of({ timezone: plain.timezone, schedule })).toBe(plain);
});
