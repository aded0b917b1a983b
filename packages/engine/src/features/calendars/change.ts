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
import { sumBy } from 'es-toolkit/math/sumBy';
import { columns, type Queryable } from '../../database/connection';
import { projectWithId } from '../../lifecycle/reads/projects';
import type { Tx } from '../../lifecycle/tx';
import type { ChangeKind, Plan } from '../../runtime/changes/kind';
import { requestChange } from '../../runtime/changes/request';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { Confirmation } from '../../runtime/confirmation';
import type { Engine } from '../../runtime/engine';
import type { GenerationClock } from '../../scheduling/generation/horizon';
import { stopHalfPublished } from '../publishing/abandon';
import { type Basis, nextTurnOfDay, readBasis, requireBasis } from '../publishing/basis';
import { CHARACTER_COST, packed, TASK_COST } from '../publishing/batch-size';
import { carryOutOnInstances, type InstanceBatch, instanceBatches } from '../publishing/batches';
import { taskIdsOf } from '../publishing/candidates';
import { type InstanceCounts, InstancePlan } from '../publishing/plan-instances';
import { planTimes } from '../publishing/plan-times';
import { storeTimelines } from '../publishing/retime';
import { keysOf } from '../publishing/turn';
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

interface Decision {
  projectId: number;
  name: string;
  calendar: Calendar;
  actor: string;
  /** The new calendar holds for the slots after this time. */
  at: number;
  basis: Basis;
}

type Batch = InstanceBatch | { job: 'follow'; taskIds: number[] };

export const calendarChange: ChangeKind<CalendarRequest, CalendarPreview, Decision, Batch> = {
  name: 'calendar',
  plan: planChange,
  async commit(tx, decision) {
    const { projectId, name, calendar, actor, basis } = decision;
    await requireBasis(tx, basis);
    await writeCalendar(tx, projectId, name, calendar, actor);
    return { ...decision, at: tx.now };
  },
  carryOut: (tx, batch, { decision }) =>
    batch.job === 'follow'
      ? followCalendar(tx, batch.taskIds, decision)
      : carryOutOnInstances(tx, batch, { cause: 'calendar', actor: decision.actor }),
  abandon: stopHalfPublished,
};

/** Creates or replaces a calendar, and makes the instances that are generated and not yet due agree with it. */
export function changeCalendar(engine: Engine, request: CalendarRequest): Promise<CalendarPreview> {
  return requestChange(engine, calendarChange, request);
}

async function planChange(
  snapshot: Snapshot,
  request: CalendarRequest,
): Promise<Plan<CalendarPreview, Decision, Batch>> {
  const { now } = snapshot;
  const { projectId, name, actor } = request;
  const [stored] = await readCalendars(snapshot, projectId, name);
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

  const followers = await affectedFollowers(snapshot, now, request, after);
  const followerCost = TASK_COST + JSON.stringify(workingDaysOf(after)).length * CHARACTER_COST;
  snapshot.weigh(followers.length * followerCost);
  const previewed = new Confirmation(request, now).check(() => [
    JSON.stringify([name, stored?.revision, after]),
    ...followers.map(({ taskId }) => `retime task ${taskId}`),
  ]);
  const online = followers.filter(({ state }) => state !== 'offline');
  const instances = await InstancePlan.of(
    snapshot,
    online.map((task) => ({ ...task, changedFrom: now + 1, slotsChanged: true })),
  );
  const basis = await readBasis(snapshot, [projectId], [], nextTurnOfDay(online, now));
  const following = [...packed(taskIdsOf(followers), () => followerCost)];
  return {
    answer: {
      ...previewed,
      applied: !request.dryRun,
      created: !stored,
      weekendChanged: !isDeepStrictEqual(before.weekend, after.weekend),
      ...changedDates(before, after),
      coveredUntil: coveredUntil(after),
      followers: (await countFollowers(snapshot, projectId)).get(name) ?? 0,
      ...describeFollowers(online, instances.counts, now),
    },
    taskIds: taskIdsOf(followers),
    keys: keysOf(await projectWithId(snapshot, projectId)),
    decision: { projectId, name, calendar: after, actor: actor.name, at: now, basis },
    batches: [
      ...following.map((taskIds): Batch => ({ job: 'follow', taskIds })),
      ...instanceBatches(instances),
    ],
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
  db: Queryable,
  now: number,
  { projectId, name }: CalendarRequest,
  calendar: Calendar,
): Promise<Follower[]> {
  const rows = await db.query<Omit<Follower, 'timeline'>>(
    `SELECT t.id AS "taskId", t.name, t.state, t.generated_until AS "generatedUntil", t.timeline AS before,
       v.timezone, p.generate_at AS "generateAt"
     FROM task t JOIN version v ON v.id = t.version_id JOIN project p ON p.id = t.project_id
     WHERE t.project_id = $1 AND t.timeline @> $2 ORDER BY t.name`,
    [projectId, JSON.stringify([{ timing: { schedule: { calendar: name } } }])],
  );
  const workingDays = workingDaysOf(calendar);
  return rows
    .map((row) => ({ ...row, timeline: withCalendar(row.before, name, workingDays, now) }))
    .filter(({ before, timeline }) => !isDeepStrictEqual(before, timeline));
}

async function followCalendar(tx: Tx, taskIds: number[], { name, calendar, at }: Decision): Promise<void> {
  const rows = await tx.query<Pick<Follower, 'taskId' | 'state' | 'generatedUntil' | 'timeline'>>(
    'SELECT id AS "taskId", state, generated_until AS "generatedUntil", timeline FROM task WHERE id = ANY($1::int[])',
    [taskIds],
  );
  const workingDays = workingDaysOf(calendar);
  const tasks = rows.map((row) => ({
    ...row,
    timeline: withCalendar(row.timeline, name, workingDays, at),
    changedFrom: at + 1,
  }));
  await storeTimelines(
    tx,
    tasks.filter(({ state }) => state !== 'offline'),
    at,
  );
  // An offline task's instances stay as they are, but its slots must be right for a backfill or its return.
  const offline = tasks.filter(({ state }) => state === 'offline');
  await tx.query(
    'UPDATE task t SET timeline = n.timeline FROM unnest($1::int[], $2::jsonb[]) AS n (id, timeline) WHERE t.id = n.id',
    [...columns(offline, 'taskId'), offline.map(({ timeline }) => JSON.stringify(timeline))],
  );
}

function describeFollowers(
  online: Follower[],
  counts: Map<number, InstanceCounts>,
  now: number,
): Pick<CalendarPreview, 'added' | 'removed' | 'tasks'> {
  const tasks: CalendarPreview['tasks'] = [];
  for (const follower of online) {
    if (tasks.length === TASKS_SHOWN) break;
    const { added, removed } = counts.get(follower.taskId)!;
    const passed = planTimes(passedSlots(follower, now), follower.timezone);
    if (added.count + removed.count + passed.count > 0)
      tasks.push({ task: follower.name, added, removed, passed });
  }
  return {
    added: sumBy([...counts.values()], ({ added }) => added.count),
    removed: sumBy([...counts.values()], ({ removed }) => removed.count),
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
