export interface TableName {
  database?: string;
  table: string;
}

/** `table`, or `database.table`. */
export function parseTable(name: string, database?: string): TableName {
  const dot = name.indexOf('.');
  return dot < 0 ? { database, table: name } : { database: name.slice(0, dot), table: name.slice(dot + 1) };
}

export function quoteName(name: string, mark = '"'): string {
  return mark + name.replaceAll(mark, mark + mark) + mark;
}

export function quoteTable({ database, table }: TableName, mark = '"'): string {
  return [database ?? [], table]
    .flat()
    .map((name) => quoteName(name, mark))
    .join('.');
}

/** What comes before a query to make it replace a table. */
export function replacing(table: string): string {
  return `DROP TABLE IF EXISTS ${table}; CREATE TABLE ${table} AS`;
}
