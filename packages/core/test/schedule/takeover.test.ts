import fc from 'fast-check';
import { publishOnto } from '../../src/schedule/takeover';
import {
  compactTimeline,
  nextScheduled,
  previousScheduled,
  slotsOf,
  takeOffline,
} from '../../src/schedule/timeline';
import { DAY, HOUR, MINUTE } from '../../src/time/duration';
import { addDays } from '../../src/time/zone';
import { anySchedule, anyTimeOfDay, at, SEEDED, shown, timing } from '../support/timings';

const march = (time) => at(`2027-03-${time}`);
const running = (schedule, zone?) => [{ from: at('2027-01-01'), timing: timing(schedule, zone), version: 1 }];
const publish = (timeline, schedule, mode, time, more = {}) =>
  publishOnto(timeline, {
    timing: schedule && timing(schedule),
    version: 2,
    mode,
    now: march(time),
    ...more,
  });
const runs = ({ timeline }, from = '02', to = '04') =>
  slotsOf(timeline, march(from), march(to)).map(
    (slot) => `${shown([slot])[0].slice(3)} ${slot.version ?? 'missing'}`,
  );

describe('a new task', () => {
  test('begins tomorrow by default', () => {
    const result = publish([], { daily: '18:00' }, 'next_day', '02 10:00');
    expect(runs(result)).toEqual(['02 18:00 missing', '03 18:00 2']);
    expect(result.changedFrom).toBe(march('03'));
  });

  test('begins now when immediate, even with a start in the past', () => {
    const result = publish([], { cron: '0 7,18 * * *', start: '2027-01-01' }, 'immediate', '02 10:00');
    expect(runs(result, '02', '03')).toEqual(['02 07:00 missing', '02 18:00 2']);
    expect(result.missedSlots).toEqual([]);
  });
});

test.each([
  ['next_day leaves today alone', '18:00', '20:00', 'next_day', ['02 18:00 1', '03 20:00 2']],
  ['a run that is not due moves', '18:00', '20:00', 'immediate', ['02 20:00 2', '03 20:00 2']],
  ['a run that is due is not doubled', '07:00', '20:00', 'immediate', ['02 07:00 1', '03 20:00 2']],
  [
    'a run whose new time has passed keeps its time',
    '18:00',
    '07:00',
    'immediate',
    ['02 18:00 2', '03 07:00 2'],
  ],
  ['a run moved to this very moment happens', '18:00', '10:00', 'immediate', ['02 10:00 2', '03 10:00 2']],
])('at 10:00, %s', (_, before, after, mode, expected) => {
  expect(runs(publish(running({ daily: before }), { daily: after }, mode, '02 10:00'))).toEqual(expected);
});

test('an hour task has one run in the hour of the change', () => {
  const hour = (before, after) =>
    runs(
      publish(running({ hourly: before }), { hourly: after }, 'immediate', '02 10:30'),
      '02 10:00',
      '02 12:00',
    );
  expect(hour('10:00', '50:00')).toEqual(['02 10:10 1', '02 11:50 2']);
  expect(hour('50:00', '10:00')).toEqual(['02 10:50 2', '02 11:10 2']);
});

test('a change of frequency takes over at once', () => {
  const result = publish(running({ cron: '0 */8 * * *' }), { daily: '18:00' }, 'immediate', '02 10:00');
  expect(runs(result)).toEqual(['02 00:00 1', '02 08:00 1', '02 18:00 2', '03 18:00 2']);
});

test("immediate waits for the schedule's start", () => {
  const before = running({ cron: '0 11,17 * * *' });
  expect(runs(publish(before, { daily: '14:00', start: '2027-03-02' }, 'immediate', '02 10:00'))).toEqual([
    '02 11:00 1',
    '02 14:00 2',
    '03 14:00 2',
  ]);
  expect(runs(publish(before, { daily: '14:00', start: '2027-03-09' }, 'immediate', '02 10:00'))).toEqual([
    '02 11:00 1',
    '02 17:00 1',
    '03 14:00 missing',
  ]);
});

test('a later publish replaces one that has not taken over yet', () => {
  const pending = publish(running({ daily: '18:00' }), { daily: '20:00' }, 'next_day', '02 10:00').timeline;
  const result = publish(pending, { daily: '19:00' }, 'immediate', '02 11:00', { version: 3 });
  expect(runs(result)).toEqual(['02 19:00 3', '03 19:00 3']);
});

test('a schedule can be removed, and added again', () => {
  const removed = publish(running({ daily: '18:00' }), null, 'next_day', '02 10:00');
  expect(runs(removed)).toEqual(['02 18:00 1']);
  const added = publish(removed.timeline, { daily: '18:00' }, 'next_day', '03 10:00', { version: 3 });
  expect(runs(added, '02', '05')).toEqual(['02 18:00 1', '03 18:00 missing', '04 18:00 3']);
});

describe('an expired end', () => {
  const ended = running({ daily: '07:00', end: '2027-03-02' });

  test.each(['next_day', 'immediate'])('is caught up when extended with %s', (mode) => {
    const result = publish(ended, { daily: '07:00' }, mode, '04 10:00');
    expect(runs(result, '02', '06')).toEqual(['02 07:00 1', '03 07:00 2', '04 07:00 2', '05 07:00 2']);
    expect(result).toMatchObject({
      changedFrom: march('03'),
      missedSlots: [march('03 07:00'), march('04 07:00')],
    });
  });

  test('is not caught up on request', () => {
    const result = publish(ended, { daily: '07:00' }, 'next_day', '04 10:00', { skipMissed: true });
    expect(runs(result, '03', '06')).toEqual(['03 07:00 missing', '04 07:00 missing', '05 07:00 2']);
    expect(result.changedFrom).toBe(march('04 10:00'));
  });

  test('does not repeat days that ran before the end was moved back', () => {
    const { timeline } = publish(
      running({ daily: '07:00' }),
      { daily: '07:00', end: '2027-02-01' },
      'immediate',
      '02 10:00',
    );
    const result = publish(timeline, { daily: '08:00' }, 'immediate', '04 10:00', { version: 3 });
    expect(runs(result, '02', '05')).toEqual(['02 07:00 1', '03 08:00 3', '04 08:00 3']);
  });

  test('has no next slot', () => {
    expect(nextScheduled(ended, march('02 07:00'))).toBeNull();
    expect(previousScheduled(ended, march('20')).planTime).toBe(march('02 07:00'));
  });
});

describe('a task that was offline', () => {
  const offline = (schedule) => takeOffline(running(schedule), march('01 23:00'));

  test('gets its future slots back at once, and not the past ones', () => {
    const result = publish(
      offline({ cron: '0 7,18 * * *' }),
      { cron: '0 7,18 * * *' },
      'next_day',
      '02 10:00',
    );
    expect(runs(result, '02', '03')).toEqual(['02 07:00 missing', '02 18:00 2']);
    expect(result.changedFrom).toBe(march('02 10:00'));
  });

  test('has no missing slot beside the one that it was moved to', () => {
    expect(runs(publish(offline({ daily: '07:00' }), { daily: '18:00' }, 'immediate', '02 10:00'))).toEqual([
      '02 18:00 2',
      '03 18:00 2',
    ]);
  });

  test('does not catch up on an end that expired meanwhile', () => {
    const result = publish(
      offline({ daily: '18:00', end: '2027-03-02' }),
      { daily: '18:00' },
      'next_day',
      '04 10:00',
    );
    expect(runs(result, '03', '05')).toEqual(['03 18:00 missing', '04 18:00 2']);
  });
});

test('compacting forgets past versions, and keeps gaps and coming changes', () => {
  const [{ timing: daily }] = running({ daily: '07:00' });
  const timeline = [1, 2, null, 3, 4, 5].map((version, from) => ({ from, timing: daily, version }));
  expect(compactTimeline(timeline, 4).map(({ from, version }) => [from, version])).toEqual([
    [0, 2],
    [2, null],
    [3, 4],
    [5, 5],
  ]);
});

describe('whatever is published, and whenever', () => {
  const mode = fc.constantFrom('next_day', 'immediate');
  const START = at('2027-03-12');

  function replay(first, steps, check?) {
    let timeline = [{ from: START - 9 * DAY, timing: first, version: 1 }];
    let now = START;
    steps.forEach(([next, stepMode, wait], index) => {
      now += wait;
      const result = publishOnto(timeline, { timing: next, version: index + 2, mode: stepMode, now });
      check?.(timeline, result, now);
      timeline = result.timeline;
    });
    return timeline;
  }
  const stepsOf = (timings, longestWait, maxLength = 6) =>
    fc.array(
      fc.tuple(
        timings,
        mode,
        fc.integer({ min: 0, max: longestWait }).map((n) => n * 15 * MINUTE),
      ),
      { maxLength },
    );
  const dailyIn = (...zones) =>
    fc.tuple(anyTimeOfDay, fc.constantFrom(...zones)).map(([daily, zone]) => timing({ daily }, zone));
  const expectEveryDateOnce = (first, steps) => {
    const dates = slotsOf(replay(first, steps), START - 2 * DAY, START + 9 * DAY).map(
      (slot) => slot.version && slot.date,
    );
    expect(dates).toEqual(dates.map((_, index) => addDays(dates[0], index)));
  };

  test('a day task runs once a day, across a change of the clocks too', () => {
    const daily = dailyIn('America/New_York');
    fc.assert(fc.property(daily, stepsOf(daily, 60), expectEveryDateOnce), SEEDED);
  });

  test('a day task that moves to another zone runs once for each date', () => {
    const inDaytime = (value) => value.schedule.daily >= '07' && value.schedule.daily < '17';
    const daily = dailyIn('America/New_York', 'Asia/Shanghai', 'Europe/Berlin').filter(inDaytime);
    fc.assert(fc.property(daily, stepsOf(daily, 96, 3), expectEveryDateOnce), { ...SEEDED, numRuns: 1000 });
  });

  test('an hour task runs once an hour', () => {
    const hourly = fc.integer({ min: 0, max: 11 }).map((n) => timing({ hourly: `${n * 5}:00` }));
    const property = fc.property(hourly, stepsOf(hourly, 5), (first, steps) => {
      const hours = slotsOf(replay(first, steps), START, START + 2 * DAY).map(
        (slot) => (slot.sessionTime - START) / HOUR,
      );
      expect(hours).toEqual([...Array(48).keys()]);
    });
    fc.assert(property, SEEDED);
  });

  test('nothing scheduled before changedFrom changes, and the timeline stays in order', () => {
    const any = fc.option(
      fc
        .tuple(anySchedule, fc.constantFrom('UTC', 'Asia/Shanghai'))
        .map(([spec, zone]) => timing(spec, zone)),
    );
    const property = fc.property(any, stepsOf(any, 60), (first, steps) => {
      replay(first, steps, (before, { timeline, changedFrom }, now) => {
        const scheduled = (of) => slotsOf(of, now - DAY, changedFrom).filter((slot) => slot.version !== null);
        expect(changedFrom).toBeGreaterThanOrEqual(now);
        expect(JSON.stringify(scheduled(timeline))).toBe(JSON.stringify(scheduled(before)));
        expect(timeline.slice(1).every((segment, index) => segment.from > timeline[index].from)).toBe(true);
      });
    });
    fc.assert(property, SEEDED);
  });
});
