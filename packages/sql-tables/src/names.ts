import { replacePlaceholders } from '@daywheel/core/parameters/placeholders';

export type SqlDialect = 'postgres' | 'mysql' | 'trino' | 'clickhouse' | 'hive';

/** Where a name without a schema or a catalog lies. */
export interface Namespace {
  dialect: SqlDialect;
  /** Trino's catalog, or PostgreSQL's database. */
  catalog?: string;
  /** What MySQL, ClickHouse and Hive call a database. */
  schema?: string;
}

/** Stands for the part of a name that is filled in at run time. */
export const VARYING = '*';

/** Stands for a variable that is not set, so that the tasks which name it still agree on their tables. */
export const nameForUnset = (variable: string): string => `var$${variable}`;
export const standsForUnset = (value: string): boolean => value.startsWith('var$');

const USUAL_SCHEMA: Partial<Record<SqlDialect, string>> = { postgres: 'public', clickhouse: 'default' };
const POSTGRES_NAME_BYTES = 63;
const PART = /"((?:[^"]|"")+)"|`((?:[^`]|``)+)`|([\p{L}\p{N}_$*]+)/gu;
const NAME = new RegExp(String.raw`^(?:${PART.source})(?:\.(?:${PART.source}))*$`, 'u');

export function defaultSchemaOf({ dialect, schema }: Namespace): string | undefined {
  return schema || USUAL_SCHEMA[dialect];
}

/** A name as its engine stores it. MySQL keeps the case, as it does on Linux. */
export function folded(name: string, isQuoted: boolean, dialect: SqlDialect): string {
  if (dialect === 'trino' || dialect === 'hive') return name.toLowerCase();
  if (dialect !== 'postgres') return name;
  // In UTF-8, PostgreSQL folds only the letters of ASCII.
  const text = isQuoted ? name : name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(POSTGRES_NAME_BYTES)).read);
}

/** Adds what the namespace knows to the parts of a name. */
export function qualified(parts: string[], namespace: Namespace): string[] {
  const { dialect, catalog } = namespace;
  const withDefault = (part: string | undefined, rest: string[]): string[] =>
    part ? [folded(part, true, dialect), ...rest] : rest;
  const inSchema = parts.length === 1 ? withDefault(defaultSchemaOf(namespace), parts) : parts;
  if (dialect === 'trino' && inSchema.length === 2) return withDefault(catalog, inSchema);
  // PostgreSQL accepts no database but its own.
  const isOwnDatabase = dialect === 'postgres' && inSchema.length === 3 && (catalog ?? parts[0]) === parts[0];
  return isOwnDatabase ? inSchema.slice(1) : inSchema;
}

/** Nothing, if a whole part is filled in at run time, since that could be any table. */
export function joinedName(parts: string[]): string | undefined {
  if (parts.some((part) => /^[*_]*$/.test(part) && part.includes(VARYING))) return undefined;
  return parts
    .map((part) => part.replace(/\*+/g, VARYING))
    .map((part) => (/^[\p{L}\p{N}_$*]+$/u.test(part) ? part : `"${part.replaceAll('"', '""')}"`))
    .join('.');
}

function writtenParts(name: string): { text: string; isQuoted: boolean }[] {
  return Array.from(name.matchAll(PART), ([, double, back, plain]) => ({
    text: plain ?? double?.replaceAll('""', '"') ?? back!.replaceAll('``', '`'),
    isQuoted: plain === undefined,
  }));
}

/** The parts of a name that this package gave. */
export function partsOfTable(name: string): string[] {
  return writtenParts(name).map(({ text }) => text);
}

/** The table that a name means in SQL. Nothing, if the text is not a name. */
export function tableName(written: string, namespace: Namespace): string | undefined {
  const name = replacePlaceholders(written.trim(), ({ literal }) => literal ?? VARYING);
  if (!NAME.test(name)) return undefined;
  const parts = writtenParts(name).map(({ text, isQuoted }) => folded(text, isQuoted, namespace.dialect));
  return parts.length > 3 ? undefined : joinedName(qualified(parts, namespace));
}
