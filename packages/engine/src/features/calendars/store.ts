import { type Calendar, coveredUntil } from '@daywheel/core/calendar/calendar';
import { workingDaysOf } from '@daywheel/core/calendar/working-days';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import type { Tx } from '../../lifecycle/tx';

export interface StoredCalendar extends Calendar {
  name: string;
  revision: number;
  updatedAt: number;
  updatedBy: string;
}

/** All of a project's calendars, or the one of this name. */
export function readCalendars(db: Queryable, projectId: number, name?: string): Promise<StoredCalendar[]> {
  return db.query(
    `SELECT name, weekend, days, revision, updated_at AS "updatedAt", updated_by AS "updatedBy"
     FROM calendar WHERE project_id = $1 AND name = coalesce($2, name) ORDER BY name`,
    [projectId, name],
  );
}

export async function writeCalendar(
  tx: Tx,
  projectId: number,
  name: string,
  calendar: Calendar,
  author: string,
): Promise<void> {
  await tx.query(
    `INSERT INTO calendar (project_id, name, weekend, days, working_days, covered_until, updated_at, updated_by, revision)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 1)
     ON CONFLICT (project_id, name) DO UPDATE SET weekend = $3, days = $4, working_days = $5, covered_until = $6,
       updated_at = $7, updated_by = $8, revision = calendar.revision + 1`,
    [
      projectId,
      name,
      calendar.weekend,
      JSON.stringify(calendar.days),
      workingDaysOf(calendar),
      coveredUntil(calendar),
      tx.now,
      author,
    ],
  );
  tx.signals.add('changed');
}

/** How many tasks follow each calendar by their current versions. Offline ones do not count. */
export async function countFollowers(db: Queryable, projectId: number): Promise<Map<string, number>> {
  const rows = await db.query<{ name: string; tasks: number }>(
    `SELECT coalesce(v.followed_schedule, v.definition->'schedule')->>'calendar' AS name, count(*) AS tasks
     FROM task t JOIN version v ON v.id = t.version_id
     WHERE t.project_id = $1 AND t.state <> 'offline' AND coalesce(v.followed_schedule, v.definition->'schedule') ? 'calendar' GROUP BY 1`,
    [projectId],
  );
  return new Map(rows.map(({ name, tasks }) => [name, tasks]));
}

export function noSuchCalendar(name: string): Refusal {
  return new Refusal('not_found', msg('no_such_calendar', { name }));
}

export async function deleteCalendar(tx: Tx, projectId: number, name: string): Promise<void> {
  const followers = (await countFollowers(tx, projectId)).get(name);
  if (followers) {
    throw new Refusal('conflict', msg('calendar_in_use', { name, count: followers }));
  }
  const deleted = await tx.query('DELETE FROM calendar WHERE project_id = $1 AND name = $2 RETURNING name', [
    projectId,
    name,
  ]);
  if (deleted.length === 0) throw noSuchCalendar(name);
  tx.signals.add('changed');
}
