import fc from 'fast-check';
import { scheduleSpecSchema } from '../../src/definition/schedule-spec';
import { formatTimeOfDay } from '../../src/time/time-of-day';
import { formatTime, parseTime } from '../../src/time/zone';

export const SEEDED = { seed: 20_270_101, numRuns: 300 };
export const SHANGHAI = 'Asia/Shanghai';

export const timing = (schedule, timezone = SHANGHAI) => ({
  schedule: scheduleSpecSchema.parse(schedule),
  timezone,
});
export const at = (text, zone = SHANGHAI) => parseTime(text, zone);

/** Plan times as `03-02 07:00`. */
export const shown = (slots, zone = SHANGHAI) =>
  slots.map((slot) => formatTime(slot.planTime, zone).slice(5, 16).replace('T', ' '));

/** Each zone with a moment at which its clocks change in an awkward way, if they ever do. */
const CHANGES = [
  ['America/New_York', '2027-03-14T07:00Z'],
  ['America/New_York', '2027-11-07T06:00Z'],
  ['America/Sao_Paulo', '2018-11-04T03:00Z'],
  ['America/Sao_Paulo', '2019-02-17T02:00Z'],
  ['America/Havana', '2027-11-07T05:00Z'],
  ['America/Nuuk', '2027-03-28T01:00Z'],
  ['Australia/Lord_Howe', '2027-04-03T15:00Z'],
  ['Australia/Lord_Howe', '2027-10-02T15:30Z'],
  ['Pacific/Chatham', '2027-04-03T14:00Z'],
  ['Pacific/Chatham', '2027-09-25T14:00Z'],
  ['Pacific/Apia', '2011-12-30T10:00Z'],
  ['Asia/Kathmandu', '2027-01-01T00:00Z'],
];

export const anyChange = fc
  .constantFrom(...CHANGES)
  .map(([zone, time]) => ({ zone, time: Date.parse(time) }));
export const anyTimeOfDay = fc.integer({ min: 0, max: 95 }).map((quarter) => formatTimeOfDay(quarter * 900));

const minute = fc.integer({ min: 0, max: 59 });
export const anySchedule = fc.oneof(
  anyTimeOfDay.map((daily) => ({ daily })),
  minute.map((value) => ({ hourly: `${value}:30` })),
  anyTimeOfDay.map((time) => ({ weekly: `Sun,${time}` })),
  anyTimeOfDay.map((time) => ({ monthly: `L,${time}` })),
  fc.integer({ min: 5, max: 1440 }).map((value) => ({ minutes_interval: value })),
  fc
    .tuple(fc.integer({ min: 5, max: 200 }), anyTimeOfDay, anyTimeOfDay)
    .map(([minutes, ...ends]) => ({ every: { minutes, from: ends.toSorted()[0], to: ends.toSorted()[1] } })),
  fc
    .tuple(
      fc.uniqueArray(minute, { minLength: 1, maxLength: 3 }),
      fc.constantFrom('*', '*/2', '0,23', '1-4', '2', '23', '0,12'),
      fc.constantFrom('*', 'sat,sun', 'mon-fri'),
    )
    .map(([minutes, hours, weekdays]) => ({ cron: `${minutes.join()} ${hours} * * ${weekdays}` })),
);
