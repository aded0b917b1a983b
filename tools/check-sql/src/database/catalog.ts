import type pg from 'pg';

export interface SqlType {
  name: string;
  /** Of an array. */
  element?: SqlType;
  /** Of an enum. */
  labels?: string[];
}

export interface TableColumn {
  name: string;
  nullable: boolean;
  /** An INSERT has to give it a value. */
  required: boolean;
}

export interface Catalog {
  types: Map<number, SqlType>;
  /** A view comes with its query, since PostgreSQL takes all of its columns to be nullable. */
  tables: Map<string, { columns: TableColumn[]; view: string | null }>;
}

const TYPES = `
  SELECT oid, typname AS name, CASE WHEN typcategory = 'A' THEN typelem END AS element,
    (SELECT json_agg(enumlabel) FROM pg_enum WHERE enumtypid = t.oid) AS labels
  FROM pg_type t ORDER BY typcategory = 'A'`;

const TABLES = `
  SELECT relname AS name, CASE WHEN relkind = 'v' THEN pg_get_viewdef(c.oid) END AS view, (
    SELECT json_agg(json_build_object(
      'name', attname, 'nullable', NOT attnotnull, 'required', attnotnull AND NOT atthasdef AND attidentity = ''
    ) ORDER BY attnum) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) AS columns
  FROM pg_class c WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p', 'v')`;

export async function readCatalog(client: pg.Client): Promise<Catalog> {
  const types = new Map<number, SqlType>();
  const found = await client.query<{ oid: number; name: string; element: number; labels: string[] | null }>(
    TYPES,
  );
  for (const { oid, name, element, labels } of found.rows)
    types.set(oid, { name, element: types.get(element), labels: labels ?? undefined });
  const { rows } = await client.query<{ name: string; columns: TableColumn[]; view: string | null }>(TABLES);
  return { types, tables: new Map(rows.map((table) => [table.name, table])) };
}
