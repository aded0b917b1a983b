import fc from 'fast-check';
import { matchRanges } from '../../src/matching/match';
import { Schedule } from '../../src/schedule/schedule';
import { timesOf, unionOf } from '../../src/schedule/slot-range';
import { rangesBetween, rangesOverlapping, slotsOf, takeOffline } from '../../src/schedule/timeline';
import { DAY, MINUTE } from '../../src/time/duration';
import { anyChange, anySchedule, at, SEEDED, timing } from '../support/timings';

test('a month of minute slots is one range on each side of the time when the upstream began', () => {
  const zone = 'America/New_York';
  const began = at('2027-03-02', zone);
  const upstream = [{ from: began, timing: timing({ cron: '* * * * *' }, zone), version: 1 }];
  const monthly = Schedule.of(timing({ monthly: '1,02:00' }, zone));
  const slot = monthly.next(at('2027-04-01', zone))!;
  expect(matchRanges(monthly, slot, upstream, { match: 'since_previous' })).toEqual([
    { first: at('2027-03-01', zone), step: MINUTE, count: 1440, missing: true },
    { first: began, step: MINUTE, count: 30 * 1440 - 60, missing: false },
  ]);
});

test('ranges hold exactly the slots that listing finds, whatever the clocks and the timeline do', () => {
  const near = fc.integer({ min: -3 * 96, max: 3 * 96 }).map((quarters) => quarters * 15 * MINUTE);
  const moments = fc.tuple(near, near, near, near, near);
  const property = fc.property(anyChange, anySchedule, anySchedule, moments, (change, one, other, after) => {
    const [began, changed, ended] = after
      .slice(0, 3)
      .map((time) => change.time + time)
      .sort((a, b) => a - b);
    const [start, last] = after
      .slice(3)
      .map((time) => change.time + time)
      .sort((a, b) => a - b);
    const end = last + 1;
    const segments = [
      { from: began, timing: timing(one, change.zone), version: 1 },
      { from: changed + 1, timing: timing(other, change.zone), version: 2 },
    ];
    const timeline = takeOffline(segments, ended + 1);
    const all = slotsOf(timeline, start - 3 * DAY, end + 3 * DAY);
    const listed = (keeps) =>
      all.filter(keeps).map(({ planTime, version }) => `${planTime} ${version === null}`);
    const spread = (ranges) =>
      ranges.flatMap((range) => timesOf(range).map((time) => `${time} ${range.missing}`));
    expect(spread(rangesBetween(timeline, start, end))).toEqual(
      listed(({ planTime }) => planTime >= start && planTime < end),
    );
    expect(spread(rangesOverlapping(timeline, start, end))).toEqual(
      listed(({ periodStart, periodEnd }) => periodEnd > start && periodStart < end),
    );
  });
  fc.assert(property, SEEDED);
});

test('a union of ranges has each of their times once, in order', () => {
  const small = fc.integer({ min: 1, max: 4 });
  const range = fc.record({ first: fc.nat(20), step: small, count: small });
  const property = fc.property(fc.array(range, { maxLength: 5 }), (ranges) => {
    const times = [...new Set(ranges.flatMap(timesOf))].sort((a, b) => a - b);
    expect(unionOf(ranges).flatMap(timesOf)).toEqual(times);
  });
  fc.assert(property, SEEDED);
});
