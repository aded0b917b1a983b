import type { Queryable } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../../runtime/engine';
import { POOLS_WITH_WORK, TAKES_WORK } from './pools';
import { QUEUE_ORDER, roomInPool } from './queues';
import { isShutOut } from './reservations';

export interface ProjectLoad {
  limit: number;
  running: number;
}

/** By id, the projects that have a limit on attempts at once. */
export async function readProjectLimits(db: Queryable): Promise<Map<number, ProjectLoad>> {
  const rows = await db.query<ProjectLoad & { id: number }>(
    `SELECT l.project_id AS id, l.attempts AS "limit", count(a.id) AS running
     FROM project_limit l LEFT JOIN attempt a ON a.project_id = l.project_id AND a.ended_at IS NULL GROUP BY 1`,
  );
  return new Map(rows.map(({ id, ...load }) => [id, load]));
}

/** Attempts under way are left to finish, also if they are more than the new limit. */
export function setProjectLimit(engine: Engine, projectId: number, limit: number | null): Promise<void> {
  return engine.transact(async (tx) => {
    await tx.query('DELETE FROM project_limit WHERE project_id = $1', [projectId]);
    if (limit !== null)
      await tx.query('INSERT INTO project_limit (project_id, attempts) VALUES ($1, $2)', [projectId, limit]);
    await wakeProjects(tx, [projectId]);
    tx.signals.add('changed');
  });
}

const POOLS_OF_PROJECTS: Statement = {
  name: 'pools_of_projects',
  text: `SELECT pool FROM (${POOLS_WITH_WORK}) busy WHERE EXISTS (
    SELECT FROM unnest($1::int[]) AS freed (id), LATERAL (
      SELECT FROM instance WHERE state = 'queued' AND pool = busy.pool AND project_id = freed.id ORDER BY ${QUEUE_ORDER} LIMIT 1
    ) head OFFSET 0)`,
};

/** Wakes every pool in which these projects have work that their limits may have held back. */
export async function wakeProjects(tx: Tx, projectIds: number[]): Promise<void> {
  if (projectIds.length === 0) return;
  for (const { pool } of await tx.run<{ pool: string }>(POOLS_OF_PROJECTS, [projectIds])) tx.wake.add(pool);
}

const FIRST_POOLS: Statement = {
  name: 'first_pools',
  text: `WITH ready AS MATERIALIZED (
      SELECT $1::text AS name
      UNION
      SELECT pool FROM worker w WHERE pool <> $1 AND ${TAKES_WORK} AND isolation_gap IS NULL
        AND concurrency > (SELECT count(*) FROM attempt WHERE worker_id = w.id AND ended_at IS NULL)
        AND coalesce(${roomInPool('w.pool')}, 1) > 0
    )
    SELECT /* not null */ limited.id AS "projectId", /* not null */ first.name AS pool
    FROM unnest($2::int[]) AS limited (id), LATERAL (
      SELECT name FROM ready, LATERAL (
        SELECT kind = 'backfill' AS is_backfill, priority, plan_time, id FROM instance
        WHERE state = 'queued' AND pool = ready.name AND project_id = limited.id ORDER BY ${QUEUE_ORDER} LIMIT 1
      ) head
      WHERE NOT ${isShutOut('ready.name', 'limited.id')} ORDER BY is_backfill, priority DESC, plan_time, head.id LIMIT 1
    ) first WHERE first.name <> $1`,
};

/**
 * Finds the projects whose most urgent work is in another pool that could start it now, and wakes those pools. The
 * pool in which a place frees is the first to see it, and would otherwise keep a project's every place to itself.
 */
export async function yieldToOtherPools(tx: Tx, pool: string, projectIds: number[]): Promise<number[]> {
  if (projectIds.length === 0) return [];
  const rows = await tx.run<{ projectId: number; pool: string }>(FIRST_POOLS, [pool, projectIds]);
  for (const row of rows) tx.wake.add(row.pool);
  return rows.map(({ projectId }) => projectId);
}
