import { LRUCache } from 'lru-cache';
import { PROD } from '../environment';
import { Schedule, type Slot, type Timing } from '../schedule/schedule';
import { DAY, SECOND } from '../time/duration';
import { formatTime, toWallClock } from '../time/zone';

/** All that the built-in variables come from. None of it is the time at which the attempt runs. */
export interface RunContext {
  task: { id: number; name: string; owner?: string | null };
  attemptId: number;
  /** Prod by default. */
  environment?: string;
  timezone: string;
  /** Null for a task without a schedule, whose last and next sessions are empty. */
  timing: Timing | null;
  planTime: number;
  sessionTime: number;
  lastExecutedSessionTime: number | null;
  lastSucceededSessionTime: number | null;
}

type Entry = readonly [name: string, value: string];

/** As a list, since merging objects of this size takes a tenth of a worker's time for a short task. */
export function builtInEntries(context: RunContext): Entry[] {
  const { task, timezone, planTime } = context;
  const own: Entry[] = [
    ['sys_task_id', String(task.id)],
    ['sys_task_name', task.name],
    ['sys_task_owner', task.owner ?? ''],
    ['sys_environment', context.environment ?? PROD],
    ['timezone', timezone],
    ['attempt_id', String(context.attemptId)],
  ];
  return remembered(`${planTime} ${timezone}`, () => describePlan(planTime, timezone)).concat(
    own,
    sessionVariables('session', context.sessionTime, timezone),
    sessionVariables('last_session', neighbourSession(context, 'previous'), timezone),
    sessionVariables('next_session', neighbourSession(context, 'next'), timezone),
    sessionVariables('last_executed_session', context.lastExecutedSessionTime, timezone),
    sessionVariables('last_succeeded_session', context.lastSucceededSessionTime, timezone),
  );
}

export function builtInNames(): string[] {
  return builtInEntries({
    task: { id: 0, name: '' },
    attemptId: 0,
    timezone: 'UTC',
    timing: null,
    planTime: 0,
    sessionTime: 0,
    lastExecutedSessionTime: null,
    lastSucceededSessionTime: null,
  }).map(([name]) => name);
}

function describePlan(planTime: number, zone: string): Record<string, string> {
  const wall = toWallClock(planTime, zone);
  const plan = dateAndTime(wall);
  const business = dateAndTime(wall - DAY);
  return {
    bizdate: business.slice(0, 10).replaceAll('-', ''),
    sys_biz_day: business.slice(0, 10),
    sys_biz_datetime: business,
    sys_plan_day: plan.slice(0, 10),
    sys_plan_datetime: plan,
    sys_plan_timestamp: String(planTime),
  };
}

function dateAndTime(wall: number): string {
  return new Date(wall).toISOString().slice(0, 19).replace('T', ' ');
}

/** A manual run's plan time may be near the slot of its own session. That slot is not its previous or next session. */
function neighbourSession(
  { timing, planTime, sessionTime }: RunContext,
  side: 'previous' | 'next',
): number | null {
  if (!timing) return null;
  const schedule = Schedule.of(timing);
  let slot: Slot | null = schedule[side](planTime);
  if (slot?.sessionTime === sessionTime) slot = schedule[side](slot.planTime);
  return slot?.sessionTime ?? null;
}

/** Tasks that run together mostly share their plan times and sessions. */
const described = new LRUCache<string, Entry[]>({ max: 500 });

function remembered(key: string, describe: () => Record<string, string>): Entry[] {
  const known = described.get(key);
  if (known) return known;
  const entries = Object.entries(describe());
  described.set(key, entries);
  return entries;
}

function sessionVariables(prefix: string, time: number | null, zone: string): Entry[] {
  return remembered(`${prefix} ${time} ${zone}`, () => describeSession(prefix, time, zone));
}

function describeSession(prefix: string, time: number | null, zone: string): Record<string, string> {
  const seconds = time === null ? null : Math.floor(time / SECOND);
  const iso = seconds === null ? '' : formatTime(seconds * SECOND, zone);
  return {
    [`${prefix}_time`]: iso,
    [`${prefix}_date`]: iso.slice(0, 10),
    [`${prefix}_date_compact`]: iso.slice(0, 10).replaceAll('-', ''),
    [`${prefix}_local_time`]: iso.slice(0, 19).replace('T', ' '),
    [`${prefix}_tz_offset`]: iso.slice(19).replace(':', ''),
    [`${prefix}_unixtime`]: String(seconds ?? ''),
  };
}
