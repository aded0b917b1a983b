// Anyone can say that a task writes a table, so tables alone never tie one project to another.
import { type Actor, includesRole, type Role } from '@daywheel/core/actor';
import { keyOfTable, type Table } from '@daywheel/core/definition/tables/database';
import { idsOf } from '@daywheel/core/ids-of';
import type { Queryable } from '../../../database/connection';
import type { Scope } from '../candidates';
import type { User } from './users';

/** The tasks of the environment's other projects that read these tables, or that write them. */
export async function othersUsing(
  db: Queryable,
  { id: projectId, environment }: Scope,
  tables: Table[],
  side: 'reads' | 'writes',
): Promise<number[]> {
  const keys = new Set(tables.map(keyOfTable));
  if (keys.size === 0) return [];
  const rows = await db.query<{ id: number }>(
    `SELECT DISTINCT task_id AS id FROM task_table
     WHERE table_id = ANY(ARRAY(SELECT md5($4::text || ' ' || key)::uuid FROM unnest($2::text[]) AS key)) AND writes = $3 AND project_id <> $1`,
    [projectId, [...keys], side === 'writes', environment],
  );
  return idsOf(rows);
}

/** The tasks of other projects that depend on these. */
export async function othersBelow(db: Queryable, taskIds: number[]): Promise<number[]> {
  const rows = await db.query<{ id: number }>(
    'SELECT DISTINCT task_id AS id FROM task_link WHERE across_projects AND upstream_id = ANY($1::int[])',
    [taskIds],
  );
  return idsOf(rows);
}

export type Trust = (reader: User, writer: User, table: Table) => boolean;

interface Claimer {
  name: string;
  isAdmin: boolean;
  isService: boolean;
  roles: Record<number, Role> | null;
}

// A leaver's successor stands in for them.
const CLAIMERS = `
  SELECT /* not null */ claimer AS name, a.site_admin AS "isAdmin", a.service_name IS NOT NULL AS "isService",
    (SELECT json_object_agg(project_id, role) FROM member WHERE account_id = a.id) AS roles
  FROM unnest($1::text[]) AS claimer JOIN account named ON lower(named.name) = lower(claimer)
    JOIN account a ON lower(a.name) = lower(coalesce(named.successor, named.name))
  WHERE NOT a.disabled`;

/**
 * Nobody gains a power by `auto`. Whoever said that the writer writes the table could have edited the reader, and
 * whoever said that the reader reads it may see the writer. A dependency that is there already stays.
 */
export async function loadTrust(db: Queryable, users: User[], actor: Actor): Promise<Trust> {
  const names = new Set(users.flatMap(({ claims }) => claims.map(({ claimedBy }) => claimedBy)));
  const rows = await db.query<Claimer>(CLAIMERS, [[...names]]);
  const accounts = new Map(rows.map((row) => [row.name, row]));
  const claimerHas = (role: Role, projectId: number, user: User, table: Table, writes: boolean): boolean => {
    const { claimedBy } = user.claims.find(
      (claim) => claim.writes === writes && claim.name === table.name && claim.database === table.database,
    )!;
    const account = accounts.get(claimedBy);
    if (claimedBy === actor.name && actor.has(role, projectId)) return true;
    if (!account) return false;
    // Viewer is the most that a project can give another's service account, so that is its consent.
    return account.isAdmin || includesRole(account.roles?.[projectId], account.isService ? 'viewer' : role);
  };
  return (reader, writer, table) =>
    reader.upstreams.some((upstream) => upstream.taskId === writer.id && upstream.table !== undefined) ||
    (claimerHas('developer', reader.projectId, writer, table, true) &&
      claimerHas('viewer', writer.projectId, reader, table, false));
}
