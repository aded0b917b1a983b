import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '@daywheel/core/actor';
import type { CalendarChange, CalendarPreview } from '@daywheel/core/api/calendars';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import { type Calendar, coveredUntil, DEFAULT_WEEKEND, mergeDays } from '@daywheel/core/calendar/calendar';
import { workingDayRule, workingDaysOf } from '@daywheel/core/calendar/working-days';
import type { TaskState } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Schedule } from '@daywheel/core/schedule/schedule';
import { type Timeline, timingAt, withCalendar } from '@daywheel/core/schedule/timeline';
import { dayNumber } from '@daywheel/core/time/date';
import { DAY } from '@daywheel/core/time/duration';
import { addDays, localDate, startOfDay } from '@daywheel/core/time/zone';
import { columns } from '../../database/connection';
import type { Tx } from '../../lifecycle/tx';
import { Confirmation } from '../../runtime/confirmation';
import type { Engine } from '../../runtime/engine';
import type { GenerationClock } from '../../scheduling/generation/horizon';
import { planTimes } from '../publishing/report';
import { retime } from '../publishing/retime';
import { countFollowers, readCalendars, writeCalendar } from './store';

export interface CalendarRequest extends CalendarChange, Confirmable {
  projectId: number;
  name: string;
  actor: Actor;
}

interface Follower extends GenerationClock {
  taskId: number;
  name: string;
  state: TaskState;
  generatedUntil: number | null;
  before: Timeline;
  timeline: Timeline;
}

const TASKS_SHOWN = 200;
/** Far enough back to see that the month's working day has moved into the past. */
const LOOK_BACK = 31 * DAY;

/** Creates or replaces a calendar, and makes the instances that are generated and not yet due agree with it. */
export function changeCalendar(engine: Engine, request: CalendarRequest): Promise<CalendarPreview> {
  const work = (tx: Tx): Promise<CalendarPreview> => changeIn(tx, request);
  return engine.transactOrPreview(request, work);
}

async function changeIn(tx: Tx, request: CalendarRequest): Promise<CalendarPreview> {
  const { projectId, name, actor } = request;
  const [stored] = await readCalendars(tx, projectId, name);
  const before = stored ?? { weekend: DEFAULT_WEEKEND, days: [] };
  const after = {
    weekend: [...new Set(request.weekend)].sort((a, b) => a - b),
    days: mergeDays(request.days),
  };
  // A save that is repeated because its answer was lost finds its own content stored, which is not a conflict.
  const isStored = stored && isDeepStrictEqual({ weekend: stored.weekend, days: stored.days }, after);
  if (request.revision !== undefined && request.revision !== (stored?.revision ?? 0) && !isStored) {
    throw new Refusal(
      'conflict',
      msg(request.revision === 0 ? 'calendar_exists' : 'calendar_changed', { name }),
    );
  }
  await writeCalendar(tx, projectId, name, after, actor.name);

  const followers = await affectedFollowers(tx, request, after);
  const previewed = new Confirmation(request, tx.now).check(() => [
    JSON.stringify([name, stored?.revision, after]),
    ...followers.map(({ taskId }) => `retime task ${taskId}`),
  ]);
  return {
    ...previewed,
    applied: !request.dryRun,
    created: !stored,
    weekendChanged: !isDeepStrictEqual(before.weekend, after.weekend),
    ...changedDates(before, after),
    coveredUntil: coveredUntil(after),
    followers: (await countFollowers(tx, projectId)).get(name) ?? 0,
    ...(await retimeFollowers(tx, followers, actor)),
  };
}

function changedDates(
  before: Calendar,
  after: Calendar,
): Pick<CalendarPreview, 'becomeOff' | 'becomeWorking' | 'workingDays'> {
  const wasWorking = workingDayRule(workingDaysOf(before));
  const isWorking = workingDayRule(workingDaysOf(after));
  const listed = [...new Set([...before.days, ...after.days].map(({ date }) => date))].sort();
  const changed = listed.filter((date) => wasWorking(dayNumber(date)) !== isWorking(dayNumber(date)));
  const listedAsWorking = new Set(before.days.filter(({ working }) => working).map(({ date }) => date));
  return {
    // A holiday misread as a working day changes nothing on a weekday, so it shows only here.
    workingDays: after.days.filter(({ date, working }) => working && !listedAsWorking.has(date)),
    becomeOff: changed.filter((date) => !isWorking(dayNumber(date))),
    becomeWorking: changed.filter((date) => isWorking(dayNumber(date))),
  };
}

/** Goes by timelines, since a task follows its old calendar until a new version takes over. */
async function affectedFollowers(
  tx: Tx,
  { projectId, name }: CalendarRequest,
  calendar: Calendar,
): Promise<Follower[]> {
  const rows = await tx.query<Omit<Follower, 'timeline'>>(
    `SELECT t.id AS "taskId", t.name, t.state, t.generated_until AS "generatedUntil", t.timeline AS before,
       v.timezone, p.generate_at AS "generateAt"
     FROM task t JOIN version v ON v.id = t.version_id JOIN project p ON p.id = t.project_id
     WHERE t.project_id = $1 AND t.timeline @> $2 ORDER BY t.name`,
    [projectId, JSON.stringify([{ timing: { schedule: { calendar: name } } }])],
  );
  const workingDays = workingDaysOf(calendar);
  return rows
    .map((row) => ({ ...row, timeline: withCalendar(row.before, name, workingDays, tx.now) }))
    .filter(({ before, timeline }) => !isDeepStrictEqual(before, timeline));
}

async function retimeFollowers(
  tx: Tx,
  followers: Follower[],
  actor: Actor,
): Promise<Pick<CalendarPreview, 'added' | 'removed' | 'tasks'>> {
  // An offline task's instances stay as they are, but its slots must be right for a backfill or its return.
  const offline = followers.filter(({ state }) => state === 'offline');
  await tx.query(
    'UPDATE task t SET timeline = n.timeline FROM unnest($1::int[], $2::jsonb[]) AS n (id, timeline) WHERE t.id = n.id',
    columns(
      offline.map(({ taskId, timeline }) => ({ taskId, json: JSON.stringify(timeline) })),
      'taskId',
      'json',
    ),
  );
  const online = followers.filter(({ state }) => state !== 'offline');
  const retimed = await retime(
    tx,
    online.map((task) => ({
      ...task,
      paused: task.state === 'paused',
      changedFrom: tx.now + 1,
      slotsChanged: true,
    })),
    { cause: 'calendar', actor: actor.name },
  );

  const tasks: CalendarPreview['tasks'] = [];
  for (const [at, follower] of online.entries()) {
    if (tasks.length === TASKS_SHOWN) break;
    const { added, removed } = retimed[at]!;
    const passed = passedSlots(follower, tx.now);
    if (added.length + removed.length + passed.length === 0) continue;
    const zone = follower.timezone;
    tasks.push({
      task: follower.name,
      added: planTimes(added, zone),
      removed: planTimes(removed, zone),
      passed: planTimes(passed, zone),
    });
  }
  return {
    added: retimed.reduce((sum, { added }) => sum + added.length, 0),
    removed: retimed.reduce((sum, { removed }) => sum + removed.length, 0),
    tasks,
  };
}

/** The recent slots that the task would have had, had the calendar always been as it is now. */
function passedSlots({ before, timeline }: Follower, now: number): number[] {
  const [old, changed] = [before, timeline].map((each) => timingAt(each, now + 1));
  if (!old || !changed) return [];
  const [was, is] = [Schedule.of(old), Schedule.of(changed)];
  const from = Math.max(now - LOOK_BACK, before[0]!.from, is.effectiveFrom);
  const until = Math.min(now + 1, is.effectiveUntil);
  const passed: number[] = [];
  for (
    let date = localDate(from, is.timezone);
    startOfDay(date, is.timezone) < until;
    date = addDays(date, 1)
  ) {
    if (was.slotsOn(date).length > 0) continue;
    passed.push(
      ...is
        .slotsOn(date)
        .map(({ planTime }) => planTime)
        .filter((time) => time >= from && time < until),
    );
  }
  return passed;
}
