import { chunk } from 'es-toolkit/array/chunk';
import type { Queryable } from '../../database/connection';
import { dependentsOf } from '../../lifecycle/dependencies/rematch';

const TASKS_AT_ONCE = 5000;

interface Dependent {
  /** The earliest plan time at which its matching may differ. */
  from: number;
  instances: number;
}

// A linked task counts even if it has no instance yet, since it may be generated before the decision.
const BY_TASK = `
  SELECT /* not null */ id, /* not null */ min(since) AS from, /* not null */ sum(instances)::int AS instances FROM (
    SELECT task_id AS id, plan_time AS since, 1 AS instances FROM instance WHERE id = ANY($1::bigint[])
    UNION ALL
    SELECT id, generated_until, 0 FROM task
    WHERE id IN (SELECT task_id FROM task_link WHERE upstream_id = ANY($2::int[])) AND generated_until IS NOT NULL
  ) found GROUP BY id`;

/** The tasks whose instances may wait for other slots once these tasks' slots have changed, by id. */
export async function findDependents(
  db: Queryable,
  changes: { taskId: number; changedFrom: number }[],
): Promise<Map<number, Dependent>> {
  const dependents = new Map<number, Dependent>();
  for (const some of chunk(changes, TASKS_AT_ONCE)) {
    const instanceIds = await dependentsOf(db, some);
    const taskIds = some.map(({ taskId }) => taskId);
    for (const { id, from, instances } of await db.query<Dependent & { id: number }>(BY_TASK, [
      instanceIds,
      taskIds,
    ])) {
      const known = dependents.get(id) ?? { from, instances };
      dependents.set(id, {
        from: Math.min(from, known.from),
        instances: Math.max(instances, known.instances),
      });
    }
  }
  return dependents;
}
