import type { PlacedTables } from '@daywheel/core/definition/tables/named-tables';
import type { NamedTask } from '@daywheel/core/definition/task';
import { about, msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import { readTables } from '@daywheel/sql-tables/read-tables';
import { Databases, type KnownDatabases } from '@daywheel/sql-tables/tasks/databases';
import { mayNameTables, placeTables, readTaskTables } from '@daywheel/sql-tables/tasks/task-tables';
import type { Files } from '@daywheel/workflow/paths';

/** Without a server, each connection is a database of its own. */
export async function readFolderTables(
  all: NamedTask[],
  files: Files,
  { project, dialect }: Pick<KnownDatabases, 'project' | 'dialect'>,
): Promise<{ tables: Map<string, PlacedTables>; notes: Problem[] }> {
  const tasks = all.filter(({ definition }) => mayNameTables(definition, files));
  const databases = new Databases({ project, dialect });
  const found = await readTaskTables(
    tasks.map((task) => ({ ...task, files })),
    databases,
    readTables,
  );
  const placed = placeTables(
    found.map(({ tables }) => tables),
    databases,
  );
  return {
    tables: new Map(tasks.map(({ name }, at) => [name, placed[at]!])),
    notes: tasks.flatMap(({ name, source, line }, at) => {
      const cause = found[at]!.unknown;
      return cause
        ? { task: name, file: source, line, message: about(name, msg('tables_unknown', { cause })) }
        : [];
    }),
  };
}
