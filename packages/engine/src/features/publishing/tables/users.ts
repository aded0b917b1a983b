import { keyOfTable, type Table } from '@daywheel/core/definition/tables/database';
import { type NamedTables, updatedIn } from '@daywheel/core/definition/tables/named-tables';
import type { TableUser } from '@daywheel/core/definition/tables/table-links';
import type { Timing } from '@daywheel/core/schedule/schedule';
import { memoize } from 'es-toolkit/function/memoize';
import type { Upstream } from '../../../database/entities/version';
import type { Snapshot } from '../../../runtime/changes/snapshot';

/** A row of `task_table`. */
export interface Claim extends Table {
  writes: boolean;
  claimedBy: string;
}

/** An online task with tables, as a plan sees it. */
export interface User extends TableUser {
  projectId: number;
  isAuto: boolean;
  claims: Claim[];
  /** Those of its current version. */
  upstreams: Upstream[];
  /** When its current version takes over. */
  lastTakeover: number | null;
}

export const keyOfClaim = (claim: Table & { writes: boolean }): string =>
  `${claim.writes} ${keyOfTable(claim)}`;

export const withClaims = (claims: Claim[]): Pick<User, 'claims' | 'reads' | 'writes'> => ({
  claims,
  reads: claims.filter(({ writes }) => !writes),
  writes: claims.filter(({ writes }) => writes),
});

/** Reading so many tables takes as long as writing one instance. */
const TABLES_PER_ITEM = 10;

/** The online ones among these tasks, as they are stored. */
export async function loadUsers(snapshot: Snapshot, taskIds: number[]): Promise<User[]> {
  if (taskIds.length === 0) return [];
  const rows = await snapshot.query<
    Omit<User, 'reads' | 'writes' | 'updates' | 'timing' | 'claims'> & {
      timing: string | null;
      claims: Claim[] | null;
      updating: NamedTables | null;
    }
  >(
    `SELECT t.id, t.name, p.id AS "projectId", p.name AS project, (t.timeline->-1->'timing')::text AS timing,
       (t.timeline->-1->>'from')::bigint AS "lastTakeover", v.upstreams,
       jsonb_path_query_array(v.tables, '$[*] ? (exists(@.updates))') AS updating,
       (v.definition->'depends_on' @> '[{"auto": true}]') IS TRUE AS "isAuto",
       (SELECT json_agg(json_build_object('database', database, 'name', name, 'writes', writes, 'claimedBy', claimed_by)
          ORDER BY database COLLATE "C", name COLLATE "C") FROM task_table WHERE task_id = t.id) AS claims
     FROM task t JOIN project p ON p.id = t.project_id JOIN version v ON v.id = t.version_id
     WHERE t.id = ANY($1::int[]) AND t.state <> 'offline'`,
    [taskIds],
  );
  snapshot.weigh(rows.reduce((sum, { claims }) => sum + (claims?.length ?? 0), 0) / TABLES_PER_ITEM);
  const shared = memoize((text: string) => JSON.parse(text) as Timing | null);
  return rows.map(({ updating, ...row }) => ({
    ...row,
    updates: updatedIn(updating),
    timing: shared(row.timing ?? 'null'),
    ...withClaims(row.claims ?? []),
  }));
}
