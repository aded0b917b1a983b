import fc from 'fast-check';
import { adviseOn } from '../../src/matching/advice';
import { matchUpstream } from '../../src/matching/match';
import { translateAll } from '../../src/messages/answers';
import { Schedule } from '../../src/schedule/schedule';
import { takeOffline, timelineOf } from '../../src/schedule/timeline';
import { DAY } from '../../src/time/duration';
import { formatTime } from '../../src/time/zone';
import cases from '../fixtures/dependencies.json';
import { anyChange, anySchedule, at, SEEDED, shown, timing } from '../support/timings';

function waitsFor(downstream, planTime, upstream, rule = {}) {
  const schedule = Schedule.of(downstream);
  return matchUpstream(schedule, schedule.next(planTime - 1), upstream, rule);
}

test.each(cases)(
  'matching: $name',
  ({ upstream, downstream, match, offset, planTime, waitsFor: expected }) => {
    const slots = waitsFor(downstream, Date.parse(planTime), timelineOf(upstream), {
      match,
      offset: offset ?? undefined,
    });
    expect(slots.map((slot) => formatTime(slot.planTime, upstream.timezone))).toEqual(expected);
  },
);

test('hours before an upstream began, and while it was offline, are missing', () => {
  const began = [{ from: at('2027-03-01 09:00'), timing: timing({ hourly: '31:00' }), version: 7 }];
  const upstream = takeOffline(began, at('2027-03-01 18:00'));
  const slots = waitsFor(timing({ daily: '07:00' }), at('2027-03-02'), upstream, { offset: '-1d' });
  expect(slots.map((slot) => slot.version)).toEqual([
    ...Array(9).fill(null),
    ...Array(9).fill(7),
    ...Array(6).fill(null),
  ]);
});

test("a window across a change of schedule takes each side's slots", () => {
  const upstream = [
    { from: 0, timing: timing({ cron: '0 */6 * * *' }), version: 1 },
    { from: at('2027-03-01 10:00'), timing: timing({ cron: '30 */8 * * *' }), version: 2 },
  ];
  const slots = waitsFor(timing({ daily: '23:00' }), at('2027-03-01'), upstream);
  expect(shown(slots)).toEqual(['03-01 00:00', '03-01 06:00', '03-01 16:30']);
});

test('a day without a midnight looks back on the whole day before', () => {
  const zone = 'America/Sao_Paulo';
  const upstream = timelineOf(timing({ hourly: '31:00' }, zone));
  expect(
    waitsFor(timing({ daily: '07:00' }, zone), at('2018-11-04', zone), upstream, { offset: '-1d' }),
  ).toHaveLength(24);
});

test('period and nearest agree with a search through all slots', () => {
  const property = fc.property(
    anySchedule,
    anySchedule,
    anyChange,
    anyChange,
    (down, up, { zone, time }, other) => {
      const [downstream, upstream] = [timing(down, zone), timing(up, other.zone)];
      const slot = Schedule.of(downstream).next(time - DAY / 8);
      const all = Schedule.of(upstream).slotsBetween(slot.planTime - 3 * DAY, slot.planTime + 3 * DAY);
      const overlapping = all.filter(
        (each) => each.periodStart < slot.periodEnd && each.periodEnd > slot.periodStart,
      );
      const nearest = all.findLast((each) => each.planTime <= slot.planTime);
      fc.pre(overlapping.length > 0 && nearest !== undefined);
      const found = (match) => waitsFor(downstream, slot.planTime, timelineOf(upstream), { match });
      expect(shown(found('period'))).toEqual(shown(overlapping));
      expect(shown(found('nearest'))).toEqual(shown([nearest]));
    },
  );
  fc.assert(property, SEEDED);
});

describe('advice', () => {
  const advise = (down, up, rule = {}) =>
    translateAll(adviseOn(timing(down), timing(up), rule, at('2027-03-01 12:00')), 'en');

  test.each([
    [{ weekly: 'Tue,07:00' }, { weekly: 'Mon,07:00' }, {}],
    [{ daily: '07:00' }, { daily: '19:00' }, { match: 'earlier' }],
    [{ cron: '*/30 * * * sat' }, { cron: '0 9 * * mon-fri' }, {}],
  ])('refuses %j on %j, which never match', (down, up, rule) => {
    expect(advise(down, up, rule).refusal).toContain('could never match');
  });

  test('accepts a rare match, and says that the other instances do not wait', () => {
    expect(advise({ daily: '07:00' }, { cron: '0 1 29 2 *' })).toEqual({
      refusal: null,
      notes: [expect.stringContaining('no slot for some instances')],
    });
  });

  test.each([
    [
      { daily: '07:00' },
      { hourly: '31:00' },
      '2027-03-01T23:31:00+08:00. For the period before, write offset: -1d.',
    ],
    [
      { hourly: '10:00' },
      { hourly: '31:00' },
      '2027-03-01T00:31:00+08:00. For the period before, write offset: -1h.',
    ],
    [
      { hourly: '10:00' },
      { daily: '19:00' },
      '2027-03-01T19:00:00+08:00. For the period before, write offset: -1d.',
    ],
  ])('gives %j on the later %j its earliest start and the likely offset', (down, up, ending) => {
    expect(advise(down, up).notes).toEqual([expect.stringContaining(`cannot start before ${ending}`)]);
  });

  test("has nothing to say of a report on yesterday's hours", () => {
    expect(advise({ daily: '07:00' }, { hourly: '31:00' }, { offset: '-1d' })).toEqual({
      refusal: null,
      notes: [],
    });
  });
});
