import { readDays } from '../../src/calendar/read-days';
import { translateAll } from '../../src/messages/answers';
import { ics, NOW, read, refusalOf } from '../support/holiday-files';

test.each([
  ['typed lines', '# Autumn\n2027-10-01..2027-10-02 National Day\n\n2027/9/26 working'],
  [
    'typed in Chinese',
    '2027年放假安排\n2027年10月1日至2027年10月2日 国庆节放假调休\n2027年9月26日（周日）上班',
  ],
  ['调休 on a Sunday', '2027-10-01 调休\n2027-10-02 国庆\n2027-09-26 国庆调休'],
  ['typed under headings', 'Holidays:\n- Oct 1, 2027\n- 2 October 2027\nWorking days:\n- 20270926'],
  [
    'a table with kinds',
    'date,name,type\n2027-10-01,A,holiday\n2027-10-02,A,Non-working day\n2027-09-26,A,Working\n2027-10-31,B,Observance',
  ],
  [
    'a spreadsheet with a title, semicolons and empty rows',
    '\uFEFFHoliday dates, as of 2026-11-04;;\r\n;;\r\nName;Date;Is day off\r\nA;01.10.2027;Yes\r\n;;\r\n"A; B";02.10.2027;Yes\r\nC;26.09.2027;No\r\nSource: HR;;\r\n',
  ],
  [
    'start and end columns',
    'Subject\tStart Date\tEnd Date\nA\t10/1/2027\t10/2/2027\nMake-up day\t9/26/2027\t',
  ],
  [
    'a column that marks days off',
    '西元日期,星期,是否放假,備註\n20270926,日,0,\n20271001,五,2,國慶\n20271002,六,2,',
  ],
  [
    'a column that marks work',
    'date,is_workday\n2027-09-26 00:00:00,1\n2027-10-01 00:00:00,0\n2027-10-02 00:00:00,0',
  ],
  ['under other headings', 'Make-up days:\n2027-09-26\n\nPublic holidays 2027:\n2027-10-01\n2027-10-02'],
  ['under a title', 'Working day calendar\n2027-10-01\n2027-10-02\n2027-09-26 working'],
  ['under opposite headings', 'Working days:\n2027-09-26\nNon-working days:\n2027-10-01..2027-10-02'],
  ['under a title about both', 'Holidays and working days\n2027-10-01\n2027-10-02\n2027-09-26 (working)'],
  [
    'comments',
    '2027-09-26 Sunday working\n2027-10-01 A # was a working day\n2027-10-02 # 2027-10-03 is not agreed',
  ],
  ['a column of make-up days', 'name,start,end,make-up day\nA,2027-10-01,2027-10-02,2027-09-26'],
  ['a column of 补班日期', '节日,放假日期,补班日期\n国庆,2027-10-01~2027-10-02,2027-09-26'],
  ['dates as a spreadsheet shortens them', 'Date,Type\n26-Sep-27,Working day\n1-Oct-27,\n02-OCT-27,'],
  ['short years in two columns', 'Start,End,Type\n9/26/27,,working\n10/1/27,10/2/27,'],
  ['short years whose order is proven', '9/26/27 working\n10/1/27-10/2/27'],
  [
    'marks beside names',
    '2027-09-26 National Day - working day\n2027-10-01 Work Anniversary\n2027-10-02 Day of Workers',
  ],
  [
    'a label that settles a flag',
    'date,isHoliday,holidayCategory\n20270926,否,補行上班日\n20271001,是,\n20271002,是,',
  ],
  ['a column about the office', 'date,office_open\n2027-09-26,yes\n2027-10-01,no\n2027-10-02,no'],
  ['open and closed', 'date,status\n2027-09-26,Open\n2027-10-01,Closed\n2027-10-02,Closed'],
  [
    'columns for both holidays and work',
    'date,is_holiday,is_workday\n2027-09-26,0,1\n2027-10-01,1,0\n2027-10-02,0,0',
  ],
  [
    "Outlook's export, whose days end at the next midnight",
    [
      'Subject,Start Date,Start Time,End Date,End Time,All day event,Reminder on/off,Reminder Date',
      'Working day,9/26/2027,12:00:00 AM,9/27/2027,12:00:00 AM,True,True,9/25/2027',
      'A,10/1/2027,12:00:00 AM,10/3/2027,12:00:00 AM,True,False,9/30/2027',
    ].join('\n'),
  ],
  [
    'remarks that speak of other days',
    'date,name,notes\n2027-09-26,A,国庆节补班\n2027-10-01,A,Payroll runs one business day early\n2027-10-02,A,9月26日上班',
  ],
  [
    'a name that speaks of another day',
    '2027-09-26 working\n2027-10-01 A\n2027-10-02 A (paid on the next working day)',
  ],
  ['a column of days in lieu', 'Name,Date,Observed\nA,2027-10-02,2027-10-01\nWorking day,2027-09-26,'],
  [
    'an ICS file with spaces at the ends of lines',
    ics(
      'SUMMARY:A |DTSTART;VALUE=DATE:20271001 |RRULE:FREQ=DAILY;COUNT=2  ',
      'SUMMARY:Working | day|DTSTART;VALUE=DATE:20270926',
    ),
  ],
  [
    'an ICS file whose working day has hours',
    ics(
      'SUMMARY:国庆节 假期|DTSTART;VALUE=DATE:20271001|DTEND;VALUE=DATE:20271003',
      'SUMMARY:国庆节 补班|DTSTART:20270926T090000|DTEND:20270926T180000',
      'SUMMARY:Meeting|DTSTART:20270927T090000|DTEND:20270927T100000',
    ),
  ],
  [
    'an ICS file with observances',
    ics(
      'SUMMARY:A|DTSTART:20271001T000000|DTEND:20271002T235959|DESCRIPTION:Public holiday',
      'SUMMARY:Special Working Day|DTSTART;VALUE=DATE:20270926|DESCRIPTION:Observance',
      'SUMMARY:Halloween|DTSTART;VALUE=DATE:20271031|DESCRIPTION:Gedenktag\\nAusblenden in Google Kalender',
      'SUMMARY:B|DTSTART;VALUE=DATE:20271101|STATUS:CANCELLED',
    ),
  ],
  [
    'an ICS file that marks its special days',
    ics(
      'SUMMARY:国庆节（休）|DTSTART;VALUE=DATE:20271001|DTEND;VALUE=DATE:20271003|X-APPLE-SPECIAL-DAY:WORK-HOLIDAY',
      'SUMMARY:国庆节|DTSTART;VALUE=DATE:20270926|X-APPLE-SPECIAL-DAY:ALTERNATE-WORKDAY',
      'SUMMARY:寒露|DTSTART;VALUE=DATE:20271008',
    ),
  ],
])('%s gives the same days', (_, text) => {
  expect(read(text)).toEqual(['2027-09-26 work', '2027-10-01', '2027-10-02']);
});

test('names are kept, and what is left out is told', () => {
  expect(
    translateAll(
      readDays('Date,Holiday\n1955/1/1,Old\n2027-05-01,"Workers\' Day, 1st"\nEnd of list', NOW),
      'en',
    ),
  ).toEqual({
    days: [{ date: '2027-05-01', working: false, name: "Workers' Day, 1st" }],
    notes: ['Left out: line 4 (no date).', 'Dates before 1970 are left out.'],
  });
});

test('yearly events repeat as far as the single dates go, with their exceptions', () => {
  const text = ics(
    'UID:a|SUMMARY:A|DTSTART;VALUE=DATE:20261126|RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=4TH|EXDATE;VALUE=DATE:20271125',
    'UID:b|SUMMARY:B|DTSTART;VALUE=DATE:20270704|RRULE:FREQ=YEARLY',
    'UID:b|SUMMARY:B|RECURRENCE-ID;VALUE=DATE:20270704|DTSTART;VALUE=DATE:20270705',
    'UID:c|SUMMARY:C|DTSTART;VALUE=DATE:20280414',
    'UID:d|SUMMARY:D|DTSTART;VALUE=DATE:20280414|RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30',
  );
  expect(read(text)).toEqual(['2026-11-26', '2027-07-05', '2028-04-14', '2028-07-04', '2028-11-23']);
});

test.each([
  '2027-05-01..2027-05-03 劳动节调休',
  'start,end,name\n2027-05-01,2027-05-03,劳动节调休',
  ics('SUMMARY:劳动节调休|DTSTART;VALUE=DATE:20270501|DTEND;VALUE=DATE:20270504'),
])('a break with 调休 that starts on a Saturday is all days off', (text) => {
  expect(read(text)).toEqual(['2027-05-01', '2027-05-02', '2027-05-03']);
});

test('an unclear order of day and month can be given', () => {
  expect(read('1/5/2027', 'day_first')).toEqual(['2027-05-01']);
  expect(read('1/5/27', 'day_first')).toEqual(['2027-05-01']);
});

test.each([
  ['Date,Name,New York,London\n2027-03-31,Founders Day,Closed,Open', 'new york=Closed, london=Open'],
  ['Date,Name,Bank status,Office status\n2027-03-31,A,Closed,Open', 'bank status=Closed, office status=Open'],
  ['Date,Name,Warehouse\n2027-03-31,A,Open', 'warehouse=Open'],
  ['2027-03-31,Founders Day,Closed,Open', 'Closed, Open'],
  ['Date,Name,Paid holiday\n2027-03-31,A,No', 'paid holiday=No'],
  ['date,name,is_holiday\n2027-03-31,A,false', 'is_holiday=false'],
  ['Date,Name,Banks open\n2027-03-31,A,Yes', 'banks open=Yes'],
  ['日期,是否上班\n2027-03-31,2', '是否上班=2'],
  ['date,type\n2027-03-31,3', 'type=3'],
  ['date,type,closed\n2027-03-31,Working day,yes', 'type=Working day, closed=yes'],
  ['2027-03-31 Take Your Child to Work Day', 'Take Your Child to Work Day'],
  ['2027-03-31 Eve (half day)', 'Eve (half day)'],
  ['2027-03-31 Make-up day', 'Make-up day'],
  ['2027-03-31 放假一天 周日上班', '放假一天 周日上班'],
  ['Working days:\n2027-03-31 closed', 'Working days, closed'],
  [ics("SUMMARY:Working Women's Day|DTSTART;VALUE=DATE:20270331"), "Working Women's Day"],
])('%j is asked about, and read as answered', (text, label) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({
      questions: [expect.objectContaining({ label, date: '2027-03-31', count: 1 })],
    }),
  );
  const answered = (meaning) => read(text, undefined, [{ label: label.toUpperCase(), meaning }]).at(-1);
  expect([answered('holiday'), answered('working')]).toEqual(['2027-03-31', '2027-03-31 work']);
});

test('one question covers all the rows that are alike, and they can be left out', () => {
  const text = 'Date,Name,Paid holiday\n2027-01-01,A,Yes\n2027-02-14,B,No\n2027-10-31,C,NO';
  expect(refusalOf(text)).toContain('3: "paid holiday=No" (2027-02-14 B, and 1 more) could mean');
  expect(read(text, undefined, [{ label: 'paid holiday=no', meaning: 'leave_out' }])).toEqual(['2027-01-01']);
});

test.each(
  [
    ['2027-01-01\n1/5/2027', '2: "1/5/2027" could have the day or the month first'],
    ['date,name\n2027-02-30,A', '2: "2027-02-30" is not a date'],
    ['2027-01-01\n10月1日 国庆', '2: "10月1日 国庆" has no whole date'],
    ['date,name\n2027-01-01,A\n46508,B', '3: "46508 B" has no whole date. That is a spreadsheet'],
    ['2027年10月1日至7日', 'in full'],
    ['start,end\n2027-10-01,10-07', 'in full'],
    ['2027-10-01,2027-10-07', 'two days, or a range'],
    ['2027-10-07..2027-10-01', 'ends before it starts'],
    ['Working days:\n2027-10-09\nNew York:\n2027-10-11', '4: It is unclear'],
    ['Date,Holiday,Observed\n2027-07-04,A,5 July', '"5 July" has no whole date'],
    ['假期补班:\n2027-10-09', '2: It is unclear'],
    ['25/12/27', 'the day, the month or the year first'],
    ['2027-10-01,true', 'Add a header'],
    ['date,type\n2027-10-01,1', '2: "type=1" (2027-10-01) could mean'],
    ['date,pay date\n2027-07-04,2027-07-05', 'Several columns'],
    [
      ['date,day off', ...Array.from({ length: 20 }, (_, day) => `2027-03-${day + 1},no`)].join('\n'),
      'weekends too',
    ],
    ['2027-10-01\n2027-10-01 working', 'both as a holiday and as a working day'],
    ['2027-10-01 \uFFFD\uFFFD', 'not UTF-8'],
    ['date,name\n2027-01-01,"A\n2027-01-02,B', '2: Quoted field unterminated'],
    ['[{"date": "2027-10-09", "isOffDay": false}]', 'looks like JSON'],
    ['nothing here', 'No dates were found'],
    ['1970-01-01..9999-01-01', 'at most 10000 dates'],
    ['x'.repeat(2_000_001), 'up to 2000000 characters'],
    ['BEGIN:VCALENDAR\nBEGIN:VEVENT', 'not a valid ICS file'],
    [ics('SUMMARY:A|DTSTART:20270930T160000Z|DTEND:20271001T160000Z'), 'Make it an all-day event'],
  ].map(([text, cause]) => ({ text, cause })),
)('what cannot be read for sure is refused: $cause', ({ text, cause }) => {
  expect(refusalOf(text)).toContain(cause);
});
