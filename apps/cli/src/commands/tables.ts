import type { ApiClient } from '@daywheel/core/api/client';
import type { Lineage, TableRow, TableWriter } from '@daywheel/core/api/tables';
import { MAX_LINEAGE_DEPTH, MAX_PAGE_SIZE } from '@daywheel/core/limits';
import type { Command } from 'commander';
import { sameEnvironment } from '../client/acting-in';
import { clientCommand, type ClientFlags, positiveNumber } from '../client/command';
import { connect } from '../client/connect';
import { print, printFields, printJson, printList, stateWithReason } from '../client/print';
import { help } from '../help';
import { t } from '../language';
import { causeOf, toTheSecond } from './forecast';

export function registerTables(program: Command): void {
  clientCommand(program, 'tables', help('list the tables that tasks read and write', '列出任务读写的表'))
    .option('--search <text>', help('part of the name', '名称的一部分'))
    .action(listTables);

  clientCommand(
    program,
    'lineage',
    help(
      'show who writes and reads a table, and how fresh it is',
      '显示一张表由谁写入、被谁读取，以及是否最新',
    ),
  )
    .argument(
      '<table>',
      help('its name, with or without its schema, or its id', '表名（可不带 schema）或表的编号'),
    )
    .option(
      '--depth <number>',
      help('follow this many levels of tasks up and down', '向上下游追溯多少层任务'),
      positiveNumber,
      1,
    )
    .option(
      '--database <text>',
      help(
        "part of its database's address, where two have the table",
        '数据库地址的一部分，用于区分同名的表',
      ),
    )
    .action(showLineage);
}

const some = (names: string[], total = names.length): string | null =>
  total > 0 ? t('list_and_more', { items: names, more: total - names.length }) : null;

async function listTables(flags: ClientFlags & { search?: string }): Promise<void> {
  const api = connect(flags);
  const tables: TableRow[] = [];
  for (let more = true; more;) {
    const { items } = await api.call('GET /projects/:project/tables', {
      params: { project: flags.project },
      query: { search: flags.search, offset: tables.length, limit: MAX_PAGE_SIZE },
    });
    tables.push(...items);
    more = items.length === MAX_PAGE_SIZE;
  }
  printList(
    tables,
    {
      table: ({ table }) => table,
      database: ({ database }) => database,
      state: ({ freshness }) => t(`freshness_${freshness}`),
      'last written': ({ lastWritten }) => lastWritten,
      writers: ({ writers, writerCount }) => some(writers, writerCount),
      readers: ({ readerCount }) => readerCount,
    },
    flags,
  );
}

/** When the slot that is due, or else the next, is forecast to be written, or why that is not known. */
async function expectedEnd(
  api: ApiClient,
  { project, due, next }: TableWriter,
  flags: ClientFlags,
): Promise<string | null> {
  const slot = due ?? next;
  if (!slot) return null;
  const {
    items: [outlook],
  } = await api.call('GET /projects/:project/forecast', {
    params: { project },
    query: { id: [slot.id] },
  });
  return outlook ? (toTheSecond(outlook.end) ?? causeOf(outlook, flags)) : null;
}

async function showLineage(
  table: string,
  flags: ClientFlags & { depth: number; database?: string },
): Promise<void> {
  const api = connect(flags);
  const { project, database } = flags;
  const lineage = await api.call('GET /projects/:project/tables/:table/lineage', {
    params: { project, table },
    query: { database, depth: Math.min(flags.depth, MAX_LINEAGE_DEPTH) },
  });
  if (flags.json) return printJson([lineage]);

  const { freshness, writers } = await api.call('GET /projects/:project/tables/:table', {
    params: { project, table: lineage.id },
  });
  printFields({
    Table: lineage.table,
    Database: lineage.database,
    State: t(`freshness_${freshness}`),
    Writers: some(lineage.writers),
    Readers: some(lineage.readers),
  });
  await printWriters(api, writers, flags);
  printFurther(lineage);
}

async function printWriters(api: ApiClient, writers: TableWriter[], flags: ClientFlags): Promise<void> {
  if (writers.length === 0) return;
  const nameOf = (writer: TableWriter): string =>
    writer.project === flags.project ? writer.name : `${writer.project}/${writer.name}`;
  const ends = await Promise.all(writers.map((writer) => expectedEnd(api, writer, flags)));
  print('');
  printList(writers, {
    task: nameOf,
    owner: ({ owner }) => owner,
    state: ({ freshness }) => t(`freshness_${freshness}`),
    'last written': ({ written }) => written?.planTime,
    'next run': ({ nextRun }) => nextRun,
    'expected finish': (writer) => ends[writers.indexOf(writer)],
  });
  const lacking = writers.flatMap((writer) =>
    [...(writer.due ? [writer.due] : []), ...writer.gaps].map((slot) =>
      t('table_slot_due', {
        env: sameEnvironment(),
        task: nameOf(writer),
        time: slot.planTime,
        state: stateWithReason(slot),
        id: slot.id,
      }),
    ),
  );
  if (lacking.length > 0) print(`\n${lacking.join('\n')}`);
}

function printFurther({ upstream, downstream, truncated }: Lineage): void {
  for (const [heading, tables] of Object.entries({ upstream, downstream })) {
    if (tables.length === 0) continue;
    print('');
    printList(tables, {
      level: ({ depth }) => depth,
      [heading]: ({ table }: Lineage['upstream'][number]) => table,
      writers: ({ writers }) => some(writers),
      readers: ({ readers }) => some(readers),
    });
  }
  if (truncated) console.error(t('lineage_truncated'));
}
