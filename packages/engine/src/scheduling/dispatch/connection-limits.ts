import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Engine } from '../../runtime/engine';
import { CONNECTION_STEP } from './needs';
import { afterLimitsChanged } from './project-limits';
import { KNOWN_NEEDS } from './queues';

/** As many as fit in an instance's needs. */
const MOST_NUMBERS = Math.floor(32_767 / CONNECTION_STEP);

export interface ConnectionLoad {
  projectId: number;
  name: string;
  number: number;
  limit: number;
  running: number;
}

/** The limits of the projects in $1, or of all if that is null. */
export const CONNECTION_LOADS: Statement = {
  name: 'connection_loads',
  text: `WITH limited AS MATERIALIZED (
      SELECT * FROM connection_limit WHERE attempts IS NOT NULL AND (project_id = ANY($1::int[])) IS NOT FALSE
    )
    SELECT project_id AS "projectId", name, number, /* not null */ attempts AS "limit", coalesce(live.count, 0) AS running
    FROM limited LEFT JOIN (
      SELECT project_id, name, count(*) FROM attempt a, unnest((SELECT connections FROM version WHERE id = a.version_id)) AS name
      WHERE ended_at IS NULL AND (project_id IN (SELECT project_id FROM limited)) IS TRUE GROUP BY 1, 2
    ) live USING (project_id, name) ORDER BY name`,
};

export function readConnectionLoads(db: Queryable, projectIds: number[] | null): Promise<ConnectionLoad[]> {
  return db.query<ConnectionLoad>(CONNECTION_LOADS.text, [projectIds]);
}

/** The limits `l` on the connections that the instance `i` uses. */
export const LIMITS_OF_INSTANCE = `version used JOIN connection_limit l ON l.name = ANY(used.connections)
  WHERE used.id = i.version_id AND l.project_id = i.project_id AND l.attempts IS NOT NULL`;

/** Notes a connection's number in an instance's needs. */
export const markWith = (number: string): string =>
  `needs = ${KNOWN_NEEDS} % ${CONNECTION_STEP} + ${number} * ${CONNECTION_STEP}, needs_version = version_id`;

/** Attempts under way count at once, and are left to finish even if they are more than the new limit. */
export function setConnectionLimit(
  engine: Engine,
  projectId: number,
  name: string,
  limit: number | null,
): Promise<void> {
  return engine.transact(async (tx) => {
    const [known] = await tx.query<{ number: number }>(
      'UPDATE connection_limit SET attempts = $3 WHERE project_id = $1 AND name = $2 RETURNING number',
      [projectId, name, limit],
    );
    if (!known && limit === null) return;
    const [row] = known
      ? [known]
      : await tx.query<{ number: number }>(
          `INSERT INTO connection_limit (project_id, name, number, attempts)
           SELECT $1, $2, count(*) + 1, $3 FROM connection_limit WHERE project_id = $1 RETURNING number`,
          [projectId, name, limit],
        );
    const { number } = row!;
    if (number > MOST_NUMBERS)
      throw new Refusal('too_large', msg('too_many_credentials', { most: MOST_NUMBERS, kind: 'connection' }));
    // The end of a marked instance's attempt wakes the pools that wait for its place.
    await tx.query(
      `UPDATE instance SET ${markWith('$3::int')} WHERE id = ANY(ARRAY(
         SELECT instance_id FROM attempt a WHERE ended_at IS NULL AND project_id = $1
           AND version_id = (SELECT version_id FROM instance WHERE id = a.instance_id)
           AND $2::text = ANY((SELECT connections FROM version WHERE id = a.version_id)::text[])))`,
      [projectId, name, number],
    );
    await afterLimitsChanged(tx, projectId);
  });
}
