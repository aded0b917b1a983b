import { isRunningOut } from '@daywheel/core/calendar/calendar';
import { localDate } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { countFollowers } from './store';

export interface EndingCalendar {
  projectId: number;
  name: string;
  coveredUntil: string;
  followers: number;
}

/** The calendars that tasks follow, and whose last listed year ends soon or has ended. */
export async function calendarsRunningOut(db: Queryable, now: number): Promise<EndingCalendar[]> {
  const calendars = await db.query<Omit<EndingCalendar, 'followers'> & { timezone: string }>(
    `SELECT c.project_id AS "projectId", c.name, c.covered_until AS "coveredUntil", p.timezone
     FROM calendar c JOIN project p ON p.id = c.project_id WHERE c.covered_until IS NOT NULL AND p.schedules_on
     ORDER BY 1, 2`,
  );
  const ending: EndingCalendar[] = [];
  for (const { timezone, ...calendar } of calendars) {
    if (!isRunningOut(calendar.coveredUntil, localDate(now, timezone))) continue;
    const followers = (await countFollowers(db, calendar.projectId)).get(calendar.name);
    if (followers) ending.push({ ...calendar, followers });
  }
  return ending;
}
