import { hasEnded } from '@daywheel/core/lifecycle/states';
import { addDays, startOfDay } from '@daywheel/core/time/zone';
import type { Suspect } from './suspects';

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

/**
 * An instance is filed under the date of its plan time in its task's zone, which need not be the day on which it
 * goes wrong. So a day also has what is planned during it, what fails during it, and all that is under way or overdue
 * while it lasts. A pause has no end of its own, and so is not carried over to later days.
 */
export function belongsTo(day: Day, instance: Suspect, now: number): boolean {
  const { state, planTime, changedAt, notBefore, autoReruns } = instance;
  const isDuring = (time: number): boolean => day.from <= time && time < day.until;
  if (instance.projectId !== day.projectId) return false;
  if (instance.date === day.date || isDuring(planTime)) return true;
  if (state === 'failed') return isDuring(changedAt);
  return !hasEnded(state) && state !== 'paused' && isDuring(now) && (notBefore <= now || autoReruns > 0);
}

/** `belongsTo` for a failed or paused instance `u`, given the placeholders of the day's fields. */
export function stoppedOn({ projectId, date, from, until }: Record<keyof Day, string>): string {
  const isDuring = (time: string): string => `(${time} >= ${from} AND ${time} < ${until})`;
  return `(u.project_id = ${projectId} AND (u.plan_date = ${date} OR ${isDuring('u.plan_time')}
    OR (u.state = 'failed' AND ${isDuring('u.changed_at')})))`;
}
