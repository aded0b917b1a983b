import { partsOfDatabase } from '@daywheel/core/definition/tables/database';
import { MAX_LISTED } from '@daywheel/core/limits';
import { msg, sentences } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { suggestion } from '@daywheel/core/suggestion';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/runtime/engine';
import type { Caller } from '../auth/caller';
import {
  PLAIN_NAME,
  plainName,
  STORED_TABLE,
  type StoredTable,
  tableRefOf,
  withoutQuotes,
} from './table-refs';

const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Those whose name ends with $2, and with a part that is filled in at run time, those that could. */
const CANDIDATES = `SELECT DISTINCT ${STORED_TABLE} FROM task_table n
  WHERE project_id = $1 AND (right(${PLAIN_NAME}, length($2)) = lower($2) OR strpos(name, '*') > 0) ORDER BY name, database`;

/** The ways to write a table's name, longest first: `shop.public.orders`, `public.orders`, `orders`. */
function spellingsOf({ name, database }: StoredTable): string[] {
  const place = partsOfDatabase(database);
  const prefix = 'database' in place ? [place.database] : [];
  const parts = [...prefix, ...withoutQuotes(name).split('.')];
  return parts.map((_, at) => parts.slice(at).join('.'));
}

/** Whether the text is the name with a date or a number for each part that is filled in, as `orders_20270301` is. */
function isDated(text: string, name: string): boolean {
  const withoutDigits = (value: string): string => value.replace(/[\d*]+([_-][\d*]+)*/g, '*');
  const fixed = name.split('*');
  return (
    fixed.length > 1 &&
    withoutDigits(text) === withoutDigits(name) &&
    text.startsWith(fixed[0]!) &&
    text.endsWith(fixed.at(-1)!)
  );
}

/** The tables that fit best. A name in another case counts only where none is the same. */
function bestFits(candidates: StoredTable[], typed: string): StoredTable[] {
  const lower = typed.toLowerCase();
  const tests: ((table: StoredTable) => boolean)[] = [
    ({ name }) => withoutQuotes(name) === typed,
    (table) => spellingsOf(table).includes(typed),
    ({ name }) => withoutQuotes(name).toLowerCase() === lower,
    (table) => spellingsOf(table).some((spelling) => spelling.toLowerCase() === lower),
    (table) => spellingsOf(table).some((spelling) => isDated(lower, spelling.toLowerCase())),
  ];
  return tests.map((test) => candidates.filter(test)).find((fits) => fits.length > 0) ?? [];
}

async function noSuchTable(engine: Engine, project: Project, typed: string): Promise<Refusal> {
  const known = await engine.query<{ name: string }>(
    'SELECT DISTINCT name FROM task_table WHERE project_id = $1',
    [project.id],
  );
  const names = known.map(({ name }) => name.split('.').slice(-typed.split('.').length).join('.'));
  const refusal = msg('no_such_table', { name: typed, project: project.name });
  return new Refusal('not_found', sentences(refusal, suggestion(typed, names)));
}

/** Finds one of the tables that the project's tasks name, by its id or by its name as people type it. */
export async function findTable(
  engine: Engine,
  caller: Caller,
  project: Project,
  typed: string,
  database = '',
): Promise<StoredTable> {
  if (ID.test(typed)) {
    const [table] = await engine.query<StoredTable>(
      `SELECT ${STORED_TABLE} FROM task_table n WHERE table_id = $2 AND project_id + 0 = $1 LIMIT 1`,
      [project.id, typed],
    );
    if (table) return table;
  }
  const name = plainName(typed);
  const candidates = await engine.query<StoredTable>(CANDIDATES, [project.id, name.split('.').at(-1)]);
  const isInDatabase = (table: StoredTable): boolean =>
    (tableRefOf(table, caller).database ?? '').toLowerCase().includes(database.toLowerCase());
  const fits = bestFits(candidates.filter(isInDatabase), name);
  if (fits.length === 1) return fits[0]!;
  if (fits.length === 0) throw await noSuchTable(engine, project, typed);
  const choices = fits.slice(0, MAX_LISTED).map((fit) => {
    const { id, table, database: shown } = tableRefOf(fit, caller);
    return { message: msg('table_choice', { id, table, database: shown ?? undefined }) };
  });
  throw new Refusal('invalid', msg('table_ambiguous', { name: typed, count: fits.length }), choices);
}
