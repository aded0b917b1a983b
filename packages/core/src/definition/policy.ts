import { ownSchedule } from '../schedule/schedule';
import { DAY, parseDuration } from '../time/duration';
import { parseTimeOfDay } from '../time/time-of-day';
import { addDays, atLocalTime, localDate } from '../time/zone';
import { USUAL_RERUN_INTERVAL } from './rerun';
import type { RerunMode, TaskDefinition } from './task';

export const DEFAULT_POOL = 'default';

/** How a task's instances are run, with the defaults filled in. Durations are in milliseconds. */
export interface Policy {
  pool: string;
  priority: number;
  maxActive: number;
  timeout: number | null;
  waitTimeout: number;
  rerunMode: RerunMode;
  rerunTimes: number;
  rerunInterval: number;
  skipOnOvertime: boolean;
  skipDelayedBy: number | null;
  slaFail: boolean;
  slaAlert: boolean;
  slaMargin: number;
}

function lengthOf(duration: string | undefined): number | null {
  return duration === undefined ? null : parseDuration(duration);
}

export function policyOf(definition: TaskDefinition): Policy {
  const { rerun, sla } = definition;
  const schedule = ownSchedule(definition.schedule);
  return {
    pool: definition.pool ?? DEFAULT_POOL,
    priority: definition.priority ?? 5,
    maxActive: definition.max_active ?? 16,
    timeout: lengthOf(definition.timeout),
    waitTimeout: lengthOf(definition.wait_timeout) ?? 3 * DAY,
    rerunMode: rerun?.mode ?? 'always',
    rerunTimes: rerun?.times ?? 0,
    rerunInterval: parseDuration(rerun?.interval ?? USUAL_RERUN_INTERVAL),
    skipOnOvertime: schedule?.skip_on_overtime ?? false,
    skipDelayedBy: lengthOf(schedule?.skip_delayed_by),
    slaFail: sla?.fail ?? false,
    slaAlert: sla?.alert ?? true,
    slaMargin: lengthOf(sla?.margin) ?? 0,
  };
}

/** How the pause between automatic reruns grows. Without a limit it would soon be years. */
export function backoffOf(rerun: TaskDefinition['rerun']): { backoff: number; maxInterval: number } {
  const maxInterval = lengthOf(rerun?.max_interval) ?? Math.max(DAY, lengthOf(rerun?.interval) ?? 0);
  return { backoff: rerun?.backoff ?? 1, maxInterval };
}

export function slaDeadline(
  { sla }: Pick<TaskDefinition, 'sla'>,
  planTime: number,
  zone: string,
): number | null {
  if (sla?.duration) return planTime + parseDuration(sla.duration);
  if (!sla?.time) return null;
  const date = localDate(planTime, zone);
  const time = parseTimeOfDay(sla.time);
  const sameDay = atLocalTime(date, time, zone);
  return sameDay >= planTime ? sameDay : atLocalTime(addDays(date, 1), time, zone);
}
