// A database is named by a text such as postgres://db.example.com:5432/shop, so that two connections to it agree.

export interface Table {
  database: string;
  /** Qualified as far as is known, such as `public.orders`. */
  name: string;
}

export type DatabaseParts =
  /** Only PostgreSQL has a `database`. On other servers one connection reaches them all, and a table's name says which. */
  | { type: ServerType; host: string; port: number; database?: string }
  /** The connection is not set, or its server is a secret. */
  | { type: 'unset'; project: string; connection: string }
  /** A name in `inputs` or `outputs` that is in no database. */
  | { type: 'declared'; project: string };

export type ServerType = 'postgres' | 'mysql' | 'trino' | 'clickhouse' | 'treasure_data';

export function databaseOf(parts: DatabaseParts): string {
  if (parts.type === 'declared') return `declared://${parts.project}`;
  if (parts.type === 'unset') return `unset://${parts.project}/${parts.connection}`;
  const server = `${parts.type}://${parts.host.toLowerCase()}:${parts.port}`;
  return parts.database === undefined ? server : `${server}/${parts.database}`;
}

export function partsOfDatabase(text: string): DatabaseParts {
  const [, type, first = '', rest] = /^(\w+):\/\/([^/]*)(?:\/(.*))?$/s.exec(text) ?? [];
  if (type === 'declared') return { type, project: first };
  if (type === 'unset') return { type, project: first, connection: rest! };
  const colon = first.lastIndexOf(':');
  const server = {
    type: type as ServerType,
    host: first.slice(0, colon),
    port: Number(first.slice(colon + 1)),
  };
  return rest === undefined ? server : { ...server, database: rest };
}

export const keyOfTable = ({ database, name }: Table): string => `${database} ${name}`;
