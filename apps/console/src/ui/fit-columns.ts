export interface SizedColumn {
  width?: number | string;
  /** For a column that takes what the others leave. */
  minWidth?: number;
  /** It may be left out for lack of room, because the row's own page shows the same. */
  optional?: boolean;
}

const USUAL_MIN_WIDTH = 96;

export function leastWidthOf({ width, minWidth = USUAL_MIN_WIDTH }: SizedColumn): number {
  return typeof width === 'number' ? width : minWidth;
}

export function roomFor(columns: SizedColumn[]): number {
  return columns.reduce((sum, column) => sum + leastWidthOf(column), 0);
}

/** The columns that fit side by side, less optional ones from the right. Null if the others alone do not fit. */
export function fitColumns<Column extends SizedColumn>(columns: Column[], room: number): Column[] | null {
  if (roomFor(columns) <= room) return columns;
  const last = columns.findLastIndex(({ optional }) => optional);
  return last < 0 ? null : fitColumns(columns.toSpliced(last, 1), room);
}
