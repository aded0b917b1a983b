import fc from 'fast-check';
import { slaDeadline } from '../../src/definition/policy';
import { parseDate } from '../../src/time/date';
import { formatDuration, parseDuration } from '../../src/time/duration';
import { formatTime, parseTime, parseZone } from '../../src/time/zone';
import { at, SHANGHAI } from '../support/timings';

test.each([
  '2027-01-25',
  '2027/1/25',
  '2027.1.25',
  '2027年1月25日',
  '20270125',
  '25/1/2027',
  '1/25/2027',
  'Jan 25, 2027',
  '25th January 2027',
])('%s is a date', (text) => expect(parseDate(text)).toBe('2027-01-25'));

test('an impossible or ambiguous date is refused', () => {
  expect(() => parseDate('2027-02-29')).toThrow('is not a date');
  expect(() => parseDate('1/5/2027')).toThrow('Write 2027-5-1 or 2027-1-5');
});

test.each([
  ['2027-03-02', '2027-03-02T00:00:00+08:00'],
  ['2027/3/2 7:00', '2027-03-02T07:00:00+08:00'],
  ['2027-03-02T07:00:00Z', '2027-03-02T15:00:00+08:00'],
  ['2027-03-02 07:00:00 -0330', '2027-03-02T18:30:00+08:00'],
  ['2027-03-02T07:00:00.250+08:00', '2027-03-02T07:00:00.250+08:00'],
])('%s is %s', (text, iso) => expect(formatTime(parseTime(text, SHANGHAI), SHANGHAI)).toBe(iso));

test.each([
  ['90s', '1m30s'],
  ['1H 30 min', '1h30m'],
  ['1.5 hours', '1h30m'],
  ['3天', '3d'],
])('%s is the duration %s', (text, written) => expect(formatDuration(parseDuration(text))).toBe(written));

test('zones are respelt, and abbreviations refused', () => {
  expect(['asia/shanghai', 'utc', 'Asia/Kolkata', 'America/New York'].map(parseZone)).toEqual([
    SHANGHAI,
    'UTC',
    'Asia/Kolkata',
    'America/New_York',
  ]);
  expect(formatTime(0, parseZone('UTC+8'))).toBe('1970-01-01T08:00:00+08:00');
  expect(() => parseZone('CST')).toThrow('is not a time zone');
});

test('a deadline is the first such time at or after the plan time', () => {
  const deadline = (sla) => slaDeadline({ sla }, at('2027-03-02 07:00'), SHANGHAI);
  expect(deadline({ time: '02:00:00' })).toBe(at('2027-03-03 02:00'));
  expect(deadline({ time: '07:00:00' })).toBe(at('2027-03-02 07:00'));
  expect(deadline({ duration: '1h30m' })).toBe(at('2027-03-02 08:30'));
  expect(deadline(undefined)).toBeNull();
});

test('a time is written as Date writes it, to the millisecond and before 1970 too', () => {
  const times = fc.integer({ min: Date.UTC(1950, 0), max: Date.UTC(9999, 0) });
  fc.assert(
    fc.property(times, fc.constantFrom(1, 1000), (any, unit) => {
      const time = any - (any % unit);
      expect(formatTime(time, 'UTC')).toBe(new Date(time).toISOString().replace(/(\.000)?Z$/, '+00:00'));
      expect(Date.parse(formatTime(time, 'Etc/GMT+11'))).toBe(time);
    }),
    { seed: 1 },
  );
});
