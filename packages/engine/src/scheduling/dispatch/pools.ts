import type { PoolView } from '@daywheel/core/api/pools';
import { type ProjectName, qualifiedName } from '@daywheel/core/environment';
import { groupsByKey } from '@daywheel/core/group-by';
import { msg, sentences } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { suggestion } from '@daywheel/core/suggestion';
import { MINUTE } from '@daywheel/core/time/duration';
import { sumBy } from 'es-toolkit/math/sumBy';
import type { Queryable } from '../../database/connection';
import type { Engine } from '../../runtime/engine';
import { WORKERS } from './workers';

export type PoolLoad = Omit<PoolView, 'queued'>;

/** Long enough for a worker to restart. */
export const NO_WORKER_GRACE = MINUTE;

/** Gives the load of any pool, also of one that nothing has named yet. */
export async function readPoolLoads(
  db: Queryable,
): Promise<{ names: string[]; of: (name: string) => PoolLoad }> {
  const rows = await db.query<Omit<PoolLoad, 'reservedFor'> & { reservedFor: ProjectName[] | null }>(
    `SELECT /* not null */ coalesce(p.name, w.pool) AS name, p.slots AS "limit", count(*) FILTER (WHERE state = 'online') AS workers,
       coalesce(sum(concurrency) FILTER (WHERE state = 'online'), 0) AS capacity, coalesce(sum(running), 0)::int AS running,
       CASE WHEN every("isolationGap" IS NOT NULL) FILTER (WHERE state = 'online') THEN min("isolationGap") END AS "isolationGap",
       (SELECT json_agg(json_build_object('name', name, 'environment', environment) ORDER BY name, id)
        FROM project WHERE id = ANY(p.project_ids)) AS "reservedFor"
     FROM pool p FULL JOIN (${WORKERS}) w ON w.pool = p.name GROUP BY 1, 2, p.project_ids`,
  );
  const loads = new Map(
    rows.map((row) => [row.name, { ...row, reservedFor: row.reservedFor?.map(qualifiedName) ?? null }]),
  );
  return {
    names: [...loads.keys()],
    of: (name) =>
      loads.get(name) ?? {
        name,
        limit: null,
        reservedFor: null,
        workers: 0,
        capacity: 0,
        running: 0,
        isolationGap: null,
      },
  };
}

/** How many instances are queued, steps included, for each pool and project that has any. */
export function countQueued(db: Queryable): Promise<{ pool: string; projectId: number; count: number }[]> {
  return db.query(
    `SELECT pool, project_id AS "projectId", count(*) FROM instance WHERE state = 'queued' GROUP BY pool, project_id`,
  );
}

export async function listPools(db: Queryable): Promise<PoolView[]> {
  const [loads, queues, tokens] = await Promise.all([
    readPoolLoads(db),
    countQueued(db),
    // So that a new pool can be reserved before its first worker joins.
    db.query<{ pool: string }>('SELECT DISTINCT pool FROM worker_token WHERE revoked_at IS NULL'),
  ]);
  const queued = groupsByKey(queues, ({ pool }) => pool);
  const names = [...new Set([...loads.names, ...queued.keys(), ...tokens.map(({ pool }) => pool)])].sort();
  return names.map((name) => ({
    ...loads.of(name),
    queued: sumBy(queued.get(name) ?? [], ({ count }) => count),
  }));
}

export interface PoolChange {
  limit?: number | null;
  /** The qualified names of projects. Null opens the pool to all. */
  reservedFor?: string[] | null;
}

async function projectIdsOf(db: Queryable, names: string[]): Promise<number[]> {
  const projects = await db.query<ProjectName & { id: number }>('SELECT id, name, environment FROM project');
  const ids = new Map(projects.map((project) => [qualifiedName(project), project.id]));
  const unknown = names.find((name) => !ids.has(name));
  if (unknown === undefined) return [...new Set(names.map((name) => ids.get(name)!))];
  throw new Refusal(
    'invalid',
    sentences(msg('project_not_found', { name: unknown }), suggestion(unknown, ids.keys())),
  );
}

/** Changes only the settings that are given. Attempts under way are left to finish, whatever the new ones allow. */
export function changePool(engine: Engine, name: string, { limit, reservedFor }: PoolChange): Promise<void> {
  return engine.transact(async (tx) => {
    await tx.query('INSERT INTO pool (name) VALUES ($1) ON CONFLICT DO NOTHING', [name]);
    if (limit !== undefined) await tx.query('UPDATE pool SET slots = $2 WHERE name = $1', [name, limit]);
    if (reservedFor !== undefined) {
      const ids = reservedFor && (await projectIdsOf(tx, reservedFor));
      await tx.query('UPDATE pool SET project_ids = $2 WHERE name = $1', [name, ids]);
    }
    await tx.query('DELETE FROM pool WHERE name = $1 AND slots IS NULL AND project_ids IS NULL', [name]);
    tx.wake.add(name);
    tx.signals.add('changed');
  });
}

export function setPoolLimit(engine: Engine, name: string, limit: number | null): Promise<void> {
  return changePool(engine, name, { limit });
}

/** Pools with queued work, by one index look-up each. */
export const POOLS_WITH_WORK = `
    WITH RECURSIVE found AS (
      SELECT min(pool) AS pool FROM instance WHERE state = 'queued'
      UNION ALL
      SELECT (SELECT min(pool) FROM instance WHERE state = 'queued' AND pool > found.pool) FROM found WHERE pool IS NOT NULL
    ) SELECT /* not null */ pool FROM found WHERE pool IS NOT NULL`;

export async function poolsWithWork(db: Queryable): Promise<string[]> {
  const rows = await db.query<{ pool: string }>(POOLS_WITH_WORK);
  return rows.map(({ pool }) => pool);
}
