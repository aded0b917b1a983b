import type { Queryable } from '../../database/connection';

/**
 * The due timers, when there are more than one turn takes. They are read outside the lock, and handed out to the
 * projects in turn, so that one project's crowd at midnight does not delay another's task.
 */
export class TimerBacklog {
  /** Each project's instances, oldest last. */
  private readonly byProject = new Map<number, number[]>();
  private readUntil = 0;

  get isEmpty(): boolean {
    return this.byProject.size === 0;
  }

  async next(db: Queryable, now: number, limit: number): Promise<number[]> {
    const rows = await db.query<{ projectId: number; ids: number[] }>(
      `SELECT project_id AS "projectId", /* not null */ json_agg(id ORDER BY due_at DESC, plan_time DESC, id DESC) AS ids
       FROM instance WHERE due_at > $1 AND due_at <= $2 GROUP BY project_id`,
      [this.isEmpty ? Number.MIN_SAFE_INTEGER : this.readUntil, now],
    );
    this.readUntil = now;
    for (const { projectId, ids } of rows)
      this.byProject.set(projectId, ids.concat(this.byProject.get(projectId) ?? []));

    const share = Math.ceil(limit / this.byProject.size);
    return [...this.byProject].flatMap(([projectId, ids]) => {
      if (ids.length <= share) this.byProject.delete(projectId);
      return ids.splice(-share);
    });
  }
}
