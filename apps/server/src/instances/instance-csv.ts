import type { InstanceFilter, InstanceView } from '@daywheel/core/api/instances';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { stringify } from 'csv-stringify/sync';
import { listInstances } from './instance-list';

/** Larger pages outlive the young heap, which makes their garbage costly, and hold up the server for longer. */
const ROWS_AT_ONCE = 500;

const COLUMNS: (keyof InstanceView)[] = [
  'id',
  'project',
  'task',
  'kind',
  'state',
  'reason',
  'planTime',
  'sessionTime',
  'version',
  'attempts',
  'startedAt',
  'endedAt',
  'owner',
];

/** The byte order mark tells Excel that this is UTF-8. A cell that would be a formula is marked as text. */
export async function* instancesAsCsv(
  engine: Engine,
  projectId: number,
  filter: InstanceFilter,
): AsyncGenerator<string> {
  let after: string | undefined;
  do {
    const page = await listInstances(engine, projectId, {
      ...filter,
      order: 'oldest',
      after,
      limit: ROWS_AT_ONCE,
    });
    // Given objects, the library would parse each column's name as a path, for every cell.
    const rows = page.items.map((item) => COLUMNS.map((column) => item[column]));
    yield stringify(after ? rows : [COLUMNS, ...rows], {
      bom: !after,
      escape_formulas: true,
      record_delimiter: 'windows',
      // Where the list separator is a semicolon or a tab, a formula could otherwise start within a cell.
      quoted_string: true,
    });
    after = page.next ?? undefined;
  } while (after);
}
