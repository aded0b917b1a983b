import ICAL from 'ical.js';
import { MAX_CALENDAR_DAYS } from '../limits';
import { Refusal } from '../refusal';
import { DAY } from '../time/duration';
import { type Entries, type Entry, marksWorkingDays } from './entry';

type Event = InstanceType<typeof ICAL.Event>;
type Time = InstanceType<typeof ICAL.Time>;

/** Apple's feeds mark the days that matter with this, among festivals and solar terms that do not. */
const SPECIAL_DAY = 'x-apple-special-day';
/** In every language, Google's feeds explain below an observance how to hide those. */
const OBSERVANCE = /^observance|\n.*Google/i;
const YEARS_OF_REPEATS = 5;

export function readIcs(text: string, thisYear: number): Entries {
  try {
    return readEvents(eventsOf(text), thisYear);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // The library reads values only when they are asked for, so any step may find the file broken.
    throw new Refusal('invalid', `This is not a valid ICS file: ${(error as Error).message.slice(0, 200)}`);
  }
}

function eventsOf(text: string): Event[] {
  // Editors leave spaces at the ends of lines. Before a folded line they belong to the value.
  const parsed = ICAL.parse(text.replace(/(?<![ \t])[ \t]+\n(?![ \t])/g, '\n')) as unknown[];
  const calendars = (typeof parsed[0] === 'string' ? [parsed] : parsed) as unknown[][];
  return calendars
    .flatMap((calendar) => new ICAL.Component(calendar).getAllSubcomponents('vevent'))
    .map((component) => new ICAL.Event(component, { exceptions: [] }));
}

function property(event: Event, name: string): string {
  const value = event.component.getFirstPropertyValue(name);
  return typeof value === 'string' ? value.trim() : '';
}

function dayOf({ year, month, day }: Time): number {
  return Date.UTC(year, month - 1, day) / DAY;
}

function readEvents(events: Event[], thisYear: number): Entries {
  const hasSpecialDays = events.some((event) => property(event, SPECIAL_DAY));
  // Repeats stop with the single dates, or the calendar would seem to cover years that lack its movable holidays.
  const lastListed = events.reduce(
    (year, event) => (event.isRecurring() ? year : Math.max(year, event.startDate.year)),
    0,
  );
  const lastYear = lastListed >= thisYear ? lastListed : thisYear + YEARS_OF_REPEATS;
  const replaced = new Set(
    events
      .filter((event) => event.isRecurrenceException())
      .map((event) => `${event.uid} ${dayOf(event.recurrenceId)}`),
  );

  const entries: Entry[] = [];
  const skipped: string[] = [];
  for (const event of events) {
    const name = property(event, 'summary');
    const special = property(event, SPECIAL_DAY);
    const start = dayOf(event.startDate);
    const length = lengthInDays(event);
    const working = special
      ? special === 'ALTERNATE-WORKDAY'
      : marksWorkingDays(name, [start, start + length - 1]);
    const reason = reasonToSkip(event, working, hasSpecialDays);
    if (reason) {
      skipped.push(`${name} (${reason})`);
      continue;
    }
    for (const first of event.isRecurring() ? repeatsOf(event, lastYear) : [start]) {
      if (event.isRecurring() && replaced.has(`${event.uid} ${first}`)) continue;
      if (entries.push({ first, last: first + length - 1, working, name }) > 2 * MAX_CALENDAR_DAYS)
        return { entries, skipped };
    }
  }
  return { entries, skipped };
}

function reasonToSkip(event: Event, working: boolean, hasSpecialDays: boolean): string | null {
  if (property(event, 'status').toUpperCase() === 'CANCELLED') return 'cancelled';
  if (hasSpecialDays && !property(event, SPECIAL_DAY)) return 'not a day off';
  if (working) return null;
  if (OBSERVANCE.test(property(event, 'description'))) return 'an observance';
  const { startDate: start, duration } = event;
  if (start.isDate || (start.hour === 0 && duration.toSeconds() > 22 * 3600)) return null;
  if (duration.toSeconds() <= 22 * 3600) return 'not a whole day';
  throw new Refusal(
    'invalid',
    `"${event.summary}" starts at ${start.toString()}, so its date is unclear. Make it an all-day event.`,
  );
}

/** The end is not included, though some feeds give the start again, or a time on the last day. */
function lengthInDays({ startDate, endDate }: Event): number {
  const endsWithinDay = !endDate.isDate && endDate.hour + endDate.minute > 0;
  return Math.max(1, dayOf(endDate) - dayOf(startDate) + (endsWithinDay ? 1 : 0));
}

function* repeatsOf(event: Event, lastYear: number): Generator<number> {
  // The library can search for ever on other rules, and no holiday follows one.
  for (const rule of event.component.getAllProperties('rrule')) {
    const { freq, parts } = rule.getFirstValue() as InstanceType<typeof ICAL.Recur>;
    if (freq === 'YEARLY' || (freq === 'DAILY' && Object.keys(parts).length === 0)) continue;
    throw new Refusal(
      'invalid',
      `"${event.summary}" repeats, but not yearly. Weekly days off belong in the calendar's weekend.`,
    );
  }
  const starts = event.iterator();
  for (let start = starts.next(); start && start.year <= lastYear; start = starts.next()) yield dayOf(start);
}
