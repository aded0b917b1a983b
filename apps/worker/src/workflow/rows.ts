import { MAX_STORED_ROWS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Config, Value } from '@daywheel/workflow/config';
import { outsideData } from '@daywheel/workflow/unfolding/outside-data';
import type { Rows } from '../sql/results';

export function firstRow(result: Rows): Config {
  return namedRows(result)[0] ?? {};
}

/** Ask for `MAX_STORED_ROWS`. A longer result is refused, not cut. */
export function allRows(result: Rows): Config[] {
  if (result.count <= MAX_STORED_ROWS) return namedRows(result);
  throw new Refusal('too_large', msg('query_too_many_rows', { count: result.count, limit: MAX_STORED_ROWS }));
}

function namedRows({ columns, rows }: Rows): Config[] {
  const valueOf = (cell: unknown): Value =>
    Buffer.isBuffer(cell) ? cell.toString() : ((cell ?? null) as Value);
  return outsideData(
    rows.map((cells) => Object.fromEntries(columns.map((name, index) => [name, valueOf(cells[index])]))),
  );
}
