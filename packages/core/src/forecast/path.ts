import { isBlocked, type Leg } from './job';

/** A delay below this share of the path's longest run is noise, and explains nothing. */
const NOTABLE_SHARE = 0.1;

/** The time from which it waited only for free capacity. */
export function readyAt({ dueAt, after }: Leg): number {
  return Math.max(dueAt, after?.end ?? dueAt);
}

/** The critical path that ends in this leg, earliest first. */
export function pathTo(last: Leg): Leg[] {
  const path: Leg[] = [];
  for (let leg: Leg | null = last; leg; leg = leg.after) path.push(leg);
  return path.reverse();
}

/** The legs with which the critical paths of these begin. */
export function firstLegs(legs: Leg[]): Leg[] {
  const onPaths = new Set(legs);
  for (const { after } of onPaths) if (after) onPaths.add(after);
  return [...onPaths].filter(({ after }) => after === null);
}

/** How much longer than its usual duration it takes, queueing included. */
export function delayOf(leg: Leg): number {
  if (leg.start === null || leg.end === null) return 0;
  return leg.end - readyAt(leg) - (leg.usual ?? leg.end - leg.start);
}

interface Candidates {
  latest: Leg;
  longest: Leg;
}

function withLeg(before: Candidates | undefined, leg: Leg): Candidates {
  const { latest = leg, longest = leg } = before ?? {};
  return {
    latest: delayOf(leg) > delayOf(latest) ? leg : latest,
    longest: (leg.usual ?? 0) > (longest.usual ?? 0) ? leg : longest,
  };
}

/**
 * Gives a function that names what is responsible for a leg's end: the root that blocks it, or the leg on its path
 * that is most behind its usual time, or where none is, the longest. Paths that overlap are walked once.
 */
export function blamer(): (leg: Leg) => Leg {
  const known = new Map<Leg | null, Candidates>();
  return (last) => {
    if (isBlocked(last)) return last.cause!.root;
    const unseen: Leg[] = [];
    for (let leg: Leg | null = last; leg && !known.has(leg); leg = leg.after) unseen.push(leg);
    for (const leg of unseen.reverse()) known.set(leg, withLeg(known.get(leg.after), leg));
    const { latest, longest } = known.get(last)!;
    return delayOf(latest) > NOTABLE_SHARE * (longest.usual ?? 0) ? latest : longest;
  };
}
