import type { Calendars, WorkingDays } from '@daywheel/core/calendar/working-days';
import type { Queryable } from '../../database/connection';

export async function loadCalendars(db: Queryable, projectId: number): Promise<Calendars> {
  const rows = await db.query<{ name: string; days: WorkingDays }>(
    'SELECT name, working_days AS days FROM calendar WHERE project_id = $1',
    [projectId],
  );
  return new Map(rows.map(({ name, days }) => [name, days]));
}
