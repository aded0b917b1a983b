/** How many of a task's latest successes say how long it takes. */
export const RECENT_RUNS = 7;

/** The median, so that one bad night does not change what is usual. */
export function usualDuration(recent: number[]): number | null {
  if (recent.length === 0) return null;
  const sorted = recent.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return Math.round((sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2);
}

/** A larger share warns sooner, and more often in vain. */
const OVERDUE_SHARE = 0.25;

/**
 * An attempt that is overdue is expected to need a share of that time again. So its end moves away
 * faster than the clock, and crosses a deadline before the clock does.
 */
export function endOfRunning(since: number, usual: number | null, now: number): number {
  if (usual === null) return now;
  const overdue = now - (since + usual);
  return overdue > 0 ? now + Math.ceil(overdue * OVERDUE_SHARE) : since + usual;
}
