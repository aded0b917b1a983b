import Papa from 'papaparse';
import { MAX_PROBLEMS } from '../limits';
import { msg, verbatim } from '../messages/message';
import { type Problem, Refusal } from '../refusal';
import type { DateOrder } from '../time/date-order';
import { HEADINGS, readRow } from './csv-row';
import { hasDate, provenOrder } from './dates-in-text';
import type { Entries } from './entry';
import type { Reading } from './reading';
import { typedLineReader } from './typed-lines';

// Holidays as a CSV table with a header, or as typed lines without one.

const ROWS_ABOVE_HEADER = 30;

export function readTable(text: string, givenOrder?: DateOrder): Entries {
  const order = givenOrder ?? provenOrder(text);
  const lines = text.split('\n');
  const headerAt = lines.slice(0, ROWS_ABOVE_HEADER).findIndex((_, index) => isHeader(lines, index));
  if (headerAt < 0) return readRows(lines, 1, typedLineReader(order));
  const { delimiter } = cellsOf(lines[headerAt] ?? '');
  const { data, errors } = Papa.parse<string[]>(lines.slice(headerAt).join('\n'), { delimiter });
  if (errors[0]) {
    const line = headerAt + 1 + (errors[0].row ?? 0);
    throw new Refusal('invalid', msg('dates_unreadable'), [
      { line, message: verbatim(`${errors[0].message}.`) },
    ]);
  }
  const [header = [], ...rows] = data;
  const headings = header.map((heading) => heading.trim().toLowerCase());
  return readRows(rows, headerAt + 2, (row) =>
    readRow(
      headings,
      row.map((cell) => cell.trim()),
      order,
    ),
  );
}

function cellsOf(line: string): { cells: string[]; delimiter: string } {
  const { data, meta } = Papa.parse<string[]>(line);
  return { cells: (data[0] ?? []).map((cell) => cell.trim().toLowerCase()), delimiter: meta.delimiter };
}

/** A title may speak of dates too, but it is one cell with no column of dates right under it. */
function isHeader(lines: string[], index: number): boolean {
  const line = lines[index] ?? '';
  if (hasDate(line) || line.startsWith('#')) return false;
  const { cells } = cellsOf(line);
  const next =
    lines.slice(index + 1, index + ROWS_ABOVE_HEADER).find((other) => /[\p{L}\d]/u.test(other)) ?? '';
  return (
    cells.filter(Boolean).length > 1 && cells.some((cell) => HEADINGS.date.test(cell)) && /\d/.test(next)
  );
}

function readRows<Row>(rows: Row[], firstLine: number, read: (row: Row) => Reading): Entries {
  const all: Entries = { entries: [], skipped: [] };
  const problems: Problem[] = [];
  for (const [index, row] of rows.entries()) {
    const line = firstLine + index;
    try {
      const { entries, skipped } = read(row);
      for (const entry of entries) all.entries.push({ ...entry, line });
      if (skipped) all.skipped.push(msg('skipped_line', { line, reason: skipped }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (problems.push({ line, message: error.detail }) >= MAX_PROBLEMS) break;
    }
  }
  if (problems.length > 0) throw new Refusal('invalid', msg('dates_unreadable'), problems);
  return all;
}
