import type { Page } from '@daywheel/core/api/fields';

/** `rows` were read with a limit one higher than the page's, which tells whether there is a next page. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  toItem: (row: Row) => Item,
  cursorOf: (last: Row) => string | number,
): Page<Item> {
  return {
    items: rows.slice(0, limit).map(toItem),
    next: rows.length > limit ? String(cursorOf(rows[limit - 1]!)) : null,
  };
}
