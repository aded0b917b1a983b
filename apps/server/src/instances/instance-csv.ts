import type { InstanceFilter, InstanceView } from '@daywheel/core/api/instances';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { stringify } from 'csv-stringify/sync';
import { listInstances } from './instance-list';

const ROWS_AT_ONCE = 2000;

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
    yield stringify(page.items, {
      columns: COLUMNS,
      header: !after,
      bom: !after,
      escape_formulas: true,
      record_delimiter: 'windows',
      // Where the list separator is a semicolon or a tab, a formula could otherwise start within a cell.
      quoted_string: true,
    });
    after = page.next ?? undefined;
  } while (after);
}
