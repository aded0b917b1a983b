import { isHeld } from '@daywheel/core/lifecycle/operations';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { addDays, startOfDay } from '@daywheel/core/time/zone';
import type { Waiter } from './diagnosed-instances';

/** A date in one project, and the time that it covers in the project's zone. */
export interface Day {
  projectId: number;
  date: string;
  from: number;
  until: number;
}

export function dayOf({ id, timezone }: { id: number; timezone: string }, date: string): Day {
  return {
    projectId: id,
    date,
    from: startOfDay(date, timezone),
    until: startOfDay(addDays(date, 1), timezone),
  };
}

export function isDuring({ from, until }: Day, time: number): boolean {
  return from <= time && time < until;
}

/**
 * An instance is filed under the date of its plan time in its task's zone, which need not be the day on which it
 * goes wrong. So a day also has what is planned during it, what fails during it, and all that is under way or overdue
 * while it lasts. A pause that someone chose may stay for good, and so is not carried over to later days.
 */
export function belongsTo(day: Day, instance: Waiter, now: number): boolean {
  const { state, planTime, changedAt, notBefore, autoReruns } = instance;
  if (instance.projectId !== day.projectId) return false;
  if (instance.date === day.date || isDuring(day, planTime)) return true;
  if (state === 'failed') return isDuring(day, changedAt);
  if (hasEnded(state) || !isDuring(day, now)) return false;
  return state === 'paused' ? isHeld(instance) : notBefore <= now || autoReruns > 0;
}

/** SQL: the instance `u` is of the day's date, is planned during it, or failed during it. It takes the placeholders of the day's fields. */
export function stoppedOn({ projectId, date, from, until }: Record<keyof Day, string>): string {
  const within = (time: string): string => `(${time} >= ${from} AND ${time} < ${until})`;
  return `(u.project_id = ${projectId} AND (u.plan_date = ${date} OR ${within('u.plan_time')}
    OR (u.state = 'failed' AND ${within('u.changed_at')})))`;
}
