import { readDays } from '../../src/calendar/read-days';
import { translateAll } from '../../src/messages/answers';
import { ics, NOW, refusalOf } from '../support/holiday-files';

const dates = (text) => readDays(text, NOW).days.map(({ date }) => date);
const event = (start, lines) => `UID:a|SUMMARY:A|DTSTART;VALUE=DATE:${start}|${lines}`;
const single = (date) => `UID:${date}|SUMMARY:B|DTSTART;VALUE=DATE:${date}`;
const moved = (from, to) => `UID:a|SUMMARY:A|RECURRENCE-ID;VALUE=DATE:${from}|DTSTART;VALUE=DATE:${to}`;

test.each([
  ['20270517', 'RRULE:FREQ=YEARLY;BYDAY=20MO;COUNT=3', '2027-05-17 2028-05-15 2029-05-14'],
  ['20270531', 'RRULE:FREQ=YEARLY;BYMONTH=5;BYDAY=MO;BYSETPOS=-1;COUNT=2', '2027-05-31 2028-05-29'],
  [
    '20281107',
    'RRULE:FREQ=YEARLY;INTERVAL=4;BYMONTH=11;BYDAY=TU;BYMONTHDAY=2,3,4,5,6,7,8',
    '2028-11-07 2032-11-02',
  ],
  ['20270913', 'RRULE:FREQ=YEARLY;BYYEARDAY=256;UNTIL=20280912', '2027-09-13 2028-09-12'],
  ['20280229', 'RRULE:FREQ=YEARLY', '2028-02-29 2032-02-29'],
  ['20271230', 'RRULE:FREQ=DAILY;COUNT=4', '2027-12-30 2027-12-31 2028-01-01 2028-01-02'],
  ['20271230', 'RRULE:FREQ=DAILY;UNTIL=20271231T235959Z;BYHOUR=9,10', '2027-12-30 2027-12-31'],
  [
    '20270108',
    'RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=3;WKST=SU|EXDATE;VALUE=DATE:20270122',
    '2027-01-08 2027-02-05',
  ],
  ['20270131', 'RRULE:FREQ=MONTHLY;COUNT=2', '2027-01-31 2027-03-31'],
  [
    '20270326',
    'RDATE;VALUE=DATE:20280414,20290330|RDATE;VALUE=DATE:20400330',
    '2027-03-26 2028-04-14 2029-03-30 2040-03-30',
  ],
  ['20270326', 'RDATE;VALUE=DATE:20280414|EXDATE;VALUE=DATE:20270326', '2028-04-14'],
  ['20270501', 'RRULE:FREQ=YEARLY;INTERVAL=10;COUNT=2', '2027-05-01 2037-05-01'],
  ['20270501', 'RRULE:FREQ=YEARLY;UNTIL=20281231T155959Z', '2027-05-01 2028-05-01'],
  [
    '20271231',
    'DTEND;VALUE=DATE:20280102|RRULE:FREQ=YEARLY;COUNT=2',
    '2027-12-31 2028-01-01 2028-12-31 2029-01-01',
  ],
])('from %s, %s gives %s', (start, lines, expected) => {
  expect(dates(ics(event(start, lines))).join(' ')).toBe(expected);
});

test('a moved or cancelled repeat changes only itself', () => {
  const text = ics(
    event('20270704', 'RRULE:FREQ=YEARLY'),
    moved('20270704', '20270705'),
    `${moved('20290704', '20290704')}|STATUS:CANCELLED`,
    moved('20300704', '20300704'),
  );
  expect(dates(text)).toEqual(['2027-07-05', '2028-07-04', '2030-07-04', '2031-07-04', '2032-07-04']);
});

test('a break of several repeats runs past the year of the single dates', () => {
  const text = ics(single('20270326'), event('20271227', 'RRULE:FREQ=WEEKLY;COUNT=2'));
  expect(readDays(text, NOW).notes).toEqual([]);
  expect(dates(text)).toEqual(['2027-03-26', '2027-12-27', '2028-01-03']);
});

test('yearly events stop with the single dates, which a meeting does not count among, and the note says so', () => {
  const meeting = 'SUMMARY:M|DTSTART:20300101T090000|DTEND:20300101T100000|RRULE:FREQ=HOURLY';
  const text = ics(
    event('16010501', 'RRULE:FREQ=YEARLY'),
    single('20280414'),
    meeting,
    moved('20310501', '20310502'),
  );
  expect(dates(text).slice(-3)).toEqual(['2027-05-01', '2028-04-14', '2028-05-01']);
  expect(translateAll(readDays(text, NOW).notes, 'en')).toContain(
    'Repeating events are read up to 2028-12-31.',
  );
});

test('a start that is no day of its rule is left out by name', () => {
  const text = ics(event('20270101', 'RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=4TH;COUNT=1'));
  expect(translateAll(readDays(text, NOW), 'en')).toMatchObject({
    days: [{ date: '2027-11-25' }],
    notes: ['Left out: A on 2027-01-01 (its rule does not give that day).'],
  });
});

test("times in UTC are taken to the event's own zone", () => {
  const zone =
    'BEGIN:VTIMEZONE|TZID:China|BEGIN:STANDARD|DTSTART:16010101T000000|TZOFFSETFROM:+0800|TZOFFSETTO:+0800|END:STANDARD|END:VTIMEZONE|BEGIN:VEVENT';
  const text = ics(
    'SUMMARY:A|DTSTART;TZID=China:20271001T000000|DURATION:P1D|RRULE:FREQ=DAILY;UNTIL=20271002T160000Z|EXDATE:20271001T160000Z',
  ).replace('BEGIN:VEVENT', zone.replaceAll('|', '\r\n'));
  expect(dates(text)).toEqual(['2027-10-01', '2027-10-03']);
});

test.each([
  ['RRULE:RSCALE=CHINESE;FREQ=YEARLY', 'RSCALE=CHINESE;FREQ=YEARLY, which is not supported'],
  ['RRULE:FREQ=YEARLY;BYEASTER=0', 'not supported'],
  ['RRULE:FREQ=HOURLY', 'not supported'],
  ['RRULE:FREQ=WEEKLY;BYDAY=1MO', 'not supported'],
  ['RRULE:FREQ=YEARLY;COUNT=0', 'not supported'],
  ['RRULE:FREQ=YEARLY;BYMONTH=13', 'not a valid ICS file'],
  ['RRULE:FREQ=YEARLY|EXRULE:FREQ=YEARLY;INTERVAL=2', 'not supported'],
  ['RDATE;VALUE=PERIOD:20280101T000000Z/P2D', 'Write that as a date'],
  ['RRULE:FREQ=YEARLY|EXDATE:20271231T160000Z', 'Write that as a date'],
  ['RRULE:FREQ=DAILY;UNTIL=20270104T160000Z', 'its last day is unclear'],
  ['RECURRENCE-ID;RANGE=THISANDFUTURE;VALUE=DATE:20270101', 'all the later repeats'],
])('%s is refused', (lines, cause) => {
  expect(refusalOf(ics(event('20270101', lines)))).toContain(cause);
});

test('a file of rules that never fit is not searched for ever', () => {
  const never = event('20270101', 'RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30;COUNT=1');
  expect(refusalOf(ics(...Array.from({ length: 5000 }, () => never)))).toContain('too many repeating events');
});
