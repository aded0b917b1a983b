import { RECENT_RUNS, usualDuration } from '@daywheel/core/forecast/duration';
import { MINUTE } from '@daywheel/core/time/duration';
import { pagesOf } from './pace';
import type { Source } from './source';

const KEPT_FOR = 10 * MINUTE;

const RECENT = `SELECT t.id, to_json(ARRAY(
    SELECT ended_at - started_at FROM task_instance
    WHERE task_id = t.id AND state = 'succeeded' AND attempts > 0 AND changed_at = ended_at
    ORDER BY ended_at DESC LIMIT ${RECENT_RUNS}
  )) AS recent FROM unnest($1::int[]) AS t (id)`;

/**
 * Caches the usual durations of tasks. A duration based on few runs is not cached, since the next run may change
 * it a lot.
 */
export class Durations {
  private readonly settled = new Map<number, number>();
  private keptSince = 0;

  constructor(private readonly source: Source) {}

  /** Tasks with no history are left out. */
  async of(taskIds: Iterable<number>): Promise<Map<number, number>> {
    const now = this.source.clock.now();
    if (now > this.keptSince + KEPT_FOR) {
      this.settled.clear();
      this.keptSince = now;
    }
    const found = new Map<number, number>();
    for (const page of pagesOf([...taskIds])) {
      for (const id of page) if (this.settled.has(id)) found.set(id, this.settled.get(id)!);
      const unknown = page.filter((id) => !found.has(id));
      if (unknown.length === 0) continue;
      for (const { id, recent } of await this.source.query<{ id: number; recent: number[] }>(RECENT, [
        unknown,
      ])) {
        const usual = usualDuration(recent);
        if (usual === null) continue;
        found.set(id, usual);
        if (recent.length === RECENT_RUNS) this.settled.set(id, usual);
      }
    }
    return found;
  }
}
