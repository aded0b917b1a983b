import { type Message, msg, sentences } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { parseTable, quoteTable, type TableName } from '../sql-text';
import type { Warehouse } from './warehouse';

interface Changes {
  droppedDatabases: string[];
  dropped: TableName[];
  emptied: TableName[];
  created: TableName[];
  renamed: { from: TableName; to: string }[];
}

/** What `td_ddl>` does, in Digdag's order: databases, tables, then renames. Every name is checked before any change. */
export async function changeTables(warehouse: Warehouse, options: OptionsOf<'td_ddl'>): Promise<void> {
  const tableOf = (name: string): TableName => warehouse.resolve(parseTable(name, options.database));
  const changes: Changes = {
    droppedDatabases: [...options.drop_databases, ...options.empty_databases],
    dropped: options.drop_tables.map(tableOf),
    emptied: options.empty_tables.map(tableOf),
    created: options.create_tables.map(tableOf),
    renamed: options.rename_tables.map(({ from, to }) => ({ from: tableOf(from), to })),
  };
  await checkRenames(warehouse, changes);

  for (const name of changes.droppedDatabases) await warehouse.dropDatabase(name);
  for (const name of [...options.create_databases, ...options.empty_databases])
    await warehouse.createDatabase(name);
  for (const table of changes.dropped) await warehouse.dropTable(table);
  for (const table of changes.emptied) await warehouse.emptyTable(table);
  for (const table of changes.created) await warehouse.createTable(table);
  for (const { from, to } of changes.renamed) await warehouse.renameTable(from, to);
}

/** Each table must still be there when its turn comes, after what the step itself drops, makes and renames. */
async function checkRenames(warehouse: Warehouse, changes: Changes): Promise<void> {
  const exists = new Map<string, boolean>();
  const note = (table: TableName, isThere: boolean): unknown => exists.set(quoteTable(table), isThere);
  for (const table of changes.dropped) note(table, false);
  if (warehouse.hasTablesWithoutColumns)
    for (const table of [...changes.emptied, ...changes.created]) note(table, true);

  for (const { from, to } of changes.renamed) {
    if (to.includes('.')) refuse(msg('rename_names_database', { name: to }));
    const target = warehouse.resolve({ ...from, table: to });
    if (target.table === from.table) refuse(msg('rename_to_same', { name: to }));
    const isInDropped = changes.droppedDatabases.some(
      (database) => warehouse.resolve({ ...from, database }).database === from.database,
    );
    const isThere = exists.get(quoteTable(from)) ?? (!isInDropped && (await warehouse.hasTable(from)));
    if (!isThere) refuse(msg('rename_without_table', { table: quoteTable(from) }));
    note(from, false);
    note(target, true);
  }
}

function refuse(reason: Message): never {
  throw new Refusal('invalid', sentences(reason, msg('nothing_was_changed')));
}
