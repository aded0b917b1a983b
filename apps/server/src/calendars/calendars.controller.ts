import type { CalendarPreview, CalendarSummary } from '@daywheel/core/api/calendars';
import { type CalendarDay, coveredUntil, isRunningOut } from '@daywheel/core/calendar/calendar';
import { type Question, UnclearDays } from '@daywheel/core/calendar/questions';
import type { DaysRead } from '@daywheel/core/calendar/read-days';
import { parseName } from '@daywheel/core/definition/fields';
import { formatTime, localDate } from '@daywheel/core/time/zone';
import type { Project } from '@daywheel/engine/database/entities/project';
import { changeCalendar } from '@daywheel/engine/features/calendars/change';
import {
  countFollowers,
  deleteCalendar,
  noSuchCalendar,
  readCalendars,
  type StoredCalendar,
} from '@daywheel/engine/features/calendars/store';
import { transactBetweenPublishes } from '@daywheel/engine/features/publishing/turn';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../http/endpoint';

const LIST = 'GET /projects/:project/calendars';
const SHOW = 'GET /projects/:project/calendars/:calendar';
const CHANGE = 'PUT /projects/:project/calendars/:calendar';
const DELETE = 'DELETE /projects/:project/calendars/:calendar';
const READ_FILE = 'POST /projects/:project/calendar-files';

@Controller()
export class CalendarsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(LIST)
  async list({ project }: Call<typeof LIST>): Promise<CalendarSummary[]> {
    const calendars = await readCalendars(this.engine, project.id);
    return calendars.length === 0 ? [] : calendars.map(await this.summariser(project));
  }

  @Endpoint(SHOW)
  async show({ project, params }: Call<typeof SHOW>): Promise<CalendarSummary & { days: CalendarDay[] }> {
    const [calendar] = await readCalendars(this.engine, project.id, params.calendar);
    if (!calendar) throw noSuchCalendar(params.calendar);
    return { ...(await this.summariser(project))(calendar), days: calendar.days };
  }

  @Endpoint(CHANGE)
  change({ project, params, body, actor }: Call<typeof CHANGE>): Promise<CalendarPreview> {
    return changeCalendar(this.engine, {
      ...body,
      projectId: project.id,
      name: parseName(params.calendar),
      actor,
    });
  }

  @Endpoint(DELETE)
  delete({ project, params }: Call<typeof DELETE>): Promise<void> {
    return transactBetweenPublishes(this.engine, project, (tx) =>
      deleteCalendar(tx, project.id, params.calendar),
    );
  }

  @Endpoint(READ_FILE)
  async readFile({ body }: Call<typeof READ_FILE>): Promise<DaysRead & { questions?: Question[] }> {
    const { readDays } = await import('@daywheel/core/calendar/read-days');
    try {
      return readDays(body.text, this.engine.clock.now(), body.dateOrder, body.answers);
    } catch (error) {
      if (error instanceof UnclearDays && body.answers)
        return { days: [], notes: [], questions: error.questions };
      throw error;
    }
  }

  private async summariser({
    id,
    timezone,
  }: Project): Promise<(calendar: StoredCalendar) => CalendarSummary> {
    const followers = await countFollowers(this.engine, id);
    const today = localDate(this.engine.clock.now(), timezone);
    return ({ days, updatedAt, ...calendar }) => ({
      ...calendar,
      holidays: days.filter(({ working }) => !working).length,
      extraWorkingDays: days.filter(({ working }) => working).length,
      coveredUntil: coveredUntil({ days }),
      runningOut: isRunningOut(coveredUntil({ days }), today),
      tasks: followers.get(calendar.name) ?? 0,
      updatedAt: formatTime(updatedAt, timezone),
    });
  }
}
