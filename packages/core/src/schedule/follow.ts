// `schedule: upstream`: which of its upstreams' schedules a task takes.
import { addDays, startOfDay } from '../time/zone';
import { Schedule, type Timing } from './schedule';
import { countOf } from './slot-range';

// Schedules are compared over fixed days, so that a push gives the same answer at any time. These are 52 whole weeks,
// from a Monday that is also the first of a month.
const FIRST_DAY = '2024-01-01';
const DAYS = 364;

interface Pace {
  slots: number;
  first: number;
}

const paces = new WeakMap<Schedule, Pace>();

function paceOf(schedule: Schedule): Pace {
  if (!paces.has(schedule)) {
    const [from, to] = [FIRST_DAY, addDays(FIRST_DAY, DAYS)].map((day) => startOfDay(day, schedule.timezone));
    const ranges = schedule.rangesBetween(from!, to!);
    paces.set(schedule, { slots: countOf(ranges), first: ranges[0]?.first ?? 0 });
  }
  return paces.get(schedule)!;
}

/** Stands in until the upstreams are known, so that a follower counts as a scheduled task meanwhile. */
export const NOT_YET_FOLLOWED: Timing = { schedule: { daily: '00:00:00' }, timezone: 'UTC' };

/** The one that fires least often, and among equals the one that is planned latest. */
export function leaderAmong<Upstream extends { timing: Timing | null }>(
  upstreams: Upstream[],
): Upstream | undefined {
  const scheduled = upstreams.filter(({ timing }) => timing);
  return scheduled.reduce<Upstream | undefined>((best, other) => {
    if (!best) return other;
    const [ours, theirs] = [Schedule.of(best.timing!), Schedule.of(other.timing!)];
    if (ours === theirs) return best;
    const [a, b] = [paceOf(ours), paceOf(theirs)];
    return (b.slots - a.slots || a.first - b.first) < 0 ? other : best;
  }, undefined);
}

/** The rules for skipping are the upstream's own. */
export function followedTiming(timing: Timing): Timing {
  const { skip_on_overtime: _overtime, skip_delayed_by: _delayed, ...schedule } = timing.schedule;
  return Object.keys(schedule).length === Object.keys(timing.schedule).length
    ? timing
    : { ...timing, schedule };
}

/** The followers, each after those of them that it depends on. Any in or below a cycle come last. */
export function upstreamsFirst<Task>(followers: Task[], upstreamsOf: (task: Task) => Task[]): Task[] {
  const below = new Map(followers.map((task): [Task, Task[]] => [task, []]));
  const waiting = new Map<Task, number>();
  for (const task of followers) {
    const above = upstreamsOf(task).filter((upstream) => below.has(upstream));
    for (const upstream of above) below.get(upstream)!.push(task);
    waiting.set(task, above.length);
  }
  const sorted = followers.filter((task) => waiting.get(task) === 0);
  for (const task of sorted) {
    for (const next of below.get(task)!) {
      waiting.set(next, waiting.get(next)! - 1);
      if (waiting.get(next) === 0) sorted.push(next);
    }
  }
  return [...sorted, ...followers.filter((task) => waiting.get(task)! > 0)];
}
