import type { TableRef, TableRow, TaskTables } from '@daywheel/core/api/tables';
import { groupsByKey } from '@daywheel/core/group-by';
import { MAX_LINEAGE_LINKS, MAX_LISTED } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { formatTime } from '@daywheel/core/time/zone';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/runtime/engine';
import type { Caller } from '../auth/caller';
import type { FoundTask } from '../tasks/find-task';
import { type Progress, readProgress, worstOf } from './freshness';
import { PLAIN_NAME, plainName, STORED_TABLE, type StoredTable, tableRefOf } from './table-refs';
import { IS_SEEN, nameIn, tasksOfTables, type Touch } from './table-tasks';

const WRITERS_NAMED = 5;

export interface Summary {
  row: TableRow;
  writers: (Touch & Progress)[];
}

/** Tasks are named as from `project`. */
export async function summarize(
  engine: Engine,
  caller: Caller,
  project: Project,
  tables: StoredTable[],
): Promise<Summary[]> {
  const ids = tables.map(({ id }) => id);
  const [touches, counts] = await Promise.all([
    tasksOfTables(engine, caller, ids, true, MAX_LINEAGE_LINKS),
    engine.query<{ readerCount: number; writerCount: number; hasUnseenWriter: boolean }>(
      `SELECT c.* FROM unnest($1::uuid[]) WITH ORDINALITY wanted (id, position), LATERAL (
         SELECT count(*) FILTER (WHERE is_seen AND NOT writes) AS "readerCount",
           count(*) FILTER (WHERE is_seen AND writes) AS "writerCount", bool_or(writes AND NOT is_seen) IS TRUE AS "hasUnseenWriter"
         FROM (SELECT writes, ${IS_SEEN} AS is_seen FROM task_table n WHERE table_id = wanted.id OFFSET 0) n
       ) c ORDER BY position`,
      [ids, caller.projectIds],
    ),
  ]);
  const progress = await readProgress(
    engine,
    touches.map(({ taskId }) => taskId),
  );
  const byTable = groupsByKey(touches, ({ tableId }) => tableId);
  return tables.map((table, at) => {
    const { hasUnseenWriter, ...count } = counts[at]!;
    const writers = (byTable.get(table.id) ?? []).map((touch) => ({
      ...touch,
      ...progress.get(touch.taskId)!,
    }));
    const [latest] = writers
      .filter(({ written, projectId }) => written && caller.has('viewer', projectId))
      .sort((a, b) => b.written!.planTime - a.written!.planTime);
    const row: TableRow = {
      ...tableRefOf(table, caller),
      ...count,
      freshness:
        writers.length === 0 && hasUnseenWriter
          ? 'unknown'
          : worstOf(writers.map(({ freshness }) => freshness)),
      lastWritten: latest ? formatTime(latest.written!.planTime, latest.timezone) : null,
      writers: writers.slice(0, WRITERS_NAMED).map((writer) => nameIn(project.id, writer)),
    };
    return { row, writers };
  });
}

export async function listTables(
  engine: Engine,
  caller: Caller,
  project: Project,
  { search = '', offset, limit }: { search?: string; offset: number; limit: number },
): Promise<{ items: TableRow[]; total: number }> {
  const chosen = `task_table n WHERE project_id = $1 AND ($2 = '' OR strpos(${PLAIN_NAME}, lower($2)) > 0)`;
  const values = [project.id, plainName(search)];
  const [tables, [counted]] = await Promise.all([
    engine.query<StoredTable>(
      `SELECT ${STORED_TABLE} FROM (
         SELECT DISTINCT name, table_id, database, project_id FROM ${chosen} ORDER BY name, table_id LIMIT $3 OFFSET $4
       ) n`,
      [...values, limit, offset],
    ),
    engine.query<{ total: number }>(`SELECT count(DISTINCT table_id) AS total FROM ${chosen}`, values),
  ]);
  const summaries = await summarize(engine, caller, project, tables);
  return { items: summaries.map(({ row }) => row), total: counted!.total };
}

/** A name, or its last part, that starts with the text comes first, and of those the shortest. */
export async function searchTables(
  engine: Engine,
  caller: Caller,
  { search, limit }: { search: string; limit: number },
): Promise<TableRef[]> {
  const tables = await engine.query<StoredTable>(
    `SELECT ${STORED_TABLE} FROM (
       SELECT table_id, min(name) AS name, min(database) AS database, project_id FROM task_table n
       WHERE ($2::int[] IS NULL OR project_id = ANY($2)) AND strpos(${PLAIN_NAME}, lower($1)) > 0 GROUP BY table_id, project_id
     ) n ORDER BY strpos('.' || ${PLAIN_NAME}, '.' || lower($1)) = 0, length(name), name COLLATE "C", project_id LIMIT $3`,
    [plainName(search), caller.projectIds, limit],
  );
  return tables.map((table) => tableRefOf(table, caller));
}

export async function readTaskTables(
  engine: Engine,
  caller: Caller,
  task: FoundTask,
): Promise<Untranslated<TaskTables>> {
  const side = (writes: boolean): Promise<StoredTable[]> =>
    engine.query<StoredTable>(
      `SELECT ${STORED_TABLE} FROM task_table n WHERE task_id = $1 AND writes = $2 ORDER BY name LIMIT ${MAX_LISTED + 1}`,
      [task.id, writes],
    );
  const [reads, writes, [version]] = await Promise.all([
    side(false),
    side(true),
    engine.query<{ unknown: string | null }>('SELECT tables_unknown AS unknown FROM version WHERE id = $1', [
      task.versionId,
    ]),
  ]);
  const shown = (tables: StoredTable[]): TableRef[] =>
    tables.slice(0, MAX_LISTED).map((table) => tableRefOf(table, caller));
  return {
    reads: shown(reads),
    writes: shown(writes),
    truncated: Math.max(reads.length, writes.length) > MAX_LISTED,
    unknown: parseMessage(version?.unknown ?? null),
  };
}
