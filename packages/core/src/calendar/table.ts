import Papa from 'papaparse';
import { MAX_PROBLEMS } from '../limits';
import { type Problem, Refusal } from '../refusal';
import type { DateOrder } from '../time/date';
import { hasDate, hasPartOfDate, provenOrder, type Run, runsIn } from './dates-in-text';
import { type Entries, type Entry, marksWorkingDays } from './entry';

// Holidays as a CSV table with a header, or as typed lines without one.

const HEADINGS = {
  date: /date|datum|fecha|日期|日付|月日|^(start|from|begin|first day|day$|开始|起始)/,
  end: /^(end|to$|to date|until|through|last day|结束|結束|截止)/,
  name: /name|名称|名稱|节日|節日|subject|summary|title|holiday|occasion|event/,
  remark: /description|note|remark|comment|备注|備註|说明/,
  kind: /type|kind|category|status|类型|類型|类别|状态|安排/,
  inLieu: /observed|substitut|lieu|补休|補假|振替/,
  endTime: /^(end|结束|結束) ?(time|时间|時間)/,
  off: /holiday|(^|[ _]|is|days?)off($|[ _?]|day)|closed|non.?work|放假|休|假日/,
  working: /work|business|open|上班|[补補]班|工作日/,
};
const YES = /^(yes|y|true|t|1|2|x|是)$/i;
const NO = /^(no|n|false|f|0|否)$/i;
const DAYS_OFF = /holiday|days? off|closed|non[- ]?work|假|休息/i;
const DAYS_WORKED = /\b(work(ing)?|business|make-?up) ?days?\b|[补補上]班|工作日/i;
const MIDNIGHT = /^(0?0:00(:00)?|12:00(:00)? ?AM)$/i;
/** A remark may speak of other days, so it marks its own only in a word or two. */
const BARE_REMARK = /^(\p{L}{1,10}|\p{L}+[-_ ]\p{L}+|(extra|special) working day)$/iu;
const ROWS_ABOVE_HEADER = 30;

interface Reading {
  entries: Omit<Entry, 'line'>[];
  skipped?: string;
}

export function readTable(text: string, givenOrder?: DateOrder): Entries {
  const order = givenOrder ?? provenOrder(text);
  const lines = text.split('\n');
  const headerAt = lines.slice(0, ROWS_ABOVE_HEADER).findIndex((_, index) => isHeader(lines, index));
  if (headerAt < 0) return readRows(lines, 1, typedLineReader(order));
  const { delimiter } = cellsOf(lines[headerAt] ?? '');
  const { data, errors } = Papa.parse<string[]>(lines.slice(headerAt).join('\n'), { delimiter });
  if (errors[0]) {
    const line = headerAt + 1 + (errors[0].row ?? 0);
    throw new Refusal('invalid', 'The dates could not be read.', [
      { line, message: `${errors[0].message}.` },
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
      if (skipped) all.skipped.push(`line ${line} (${skipped})`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (problems.push({ line, message: error.message }) >= MAX_PROBLEMS) break;
    }
  }
  if (problems.length > 0) throw new Refusal('invalid', 'The dates could not be read.', problems);
  return all;
}

function refusePart(text: string): never {
  throw new Refusal('invalid', `"${text.slice(0, 80)}" has no whole date. Write it like 2027-01-05.`);
}

function withoutDate(text: string): Reading {
  if (hasPartOfDate(text)) refusePart(text);
  return { entries: [], skipped: /[\p{L}\d]/u.test(text) ? 'no date' : undefined };
}

function entriesOf(runs: Run[], name: string, isWorking: (run: Run) => boolean): Reading {
  return { entries: runs.map(([first, last]) => ({ first, last, name, working: isWorking([first, last]) })) };
}

/** A line such as `Working days:` says what the dates below it are. */
function typedLineReader(order?: DateOrder): (line: string) => Reading {
  let section: 'off' | 'working' | 'unclear' = 'off';
  return (line) => {
    const { runs, rest } = runsIn(line.replace(/(^|\s)#(?!\d\b).*/, ''), order);
    const labels = rest
      .split(/[,;\t|"、]/)
      .map((label) => label.trim().replace(/^[-\s:*]+|:$/g, ''))
      .filter(Boolean);
    const name = labels.join(', ');
    if (runs.length === 0) {
      const reading = withoutDate(name);
      if (!reading.skipped) return reading;
      const isOff = DAYS_OFF.test(name);
      if (!isOff && !DAYS_WORKED.test(name)) {
        if (section === 'working') section = 'unclear';
        return reading;
      }
      section = isOff ? 'off' : 'working';
      return { entries: [] };
    }
    if (section === 'unclear') {
      throw new Refusal(
        'invalid',
        'It is unclear whether this is still a working day. Put "Holidays:" or "Working days:" above it, and start a comment with "#".',
      );
    }
    if (runs.length === 2 && runs.every(([first, last]) => first === last)) {
      throw new Refusal(
        'invalid',
        'Two dates could be two days, or a range. Put them on two lines, or join them with "..".',
      );
    }
    const unexplained = labels.find((label) => YES.test(label) || NO.test(label));
    if (unexplained)
      throw new Refusal(
        'invalid',
        `What "${unexplained}" means is unclear. Add a header, such as date,name,is_holiday.`,
      );
    return entriesOf(
      runs,
      name,
      (run) => section === 'working' || labels.some((label) => marksWorkingDays(label, run)),
    );
  };
}

function readRow(headings: string[], cells: string[], order?: DateOrder): Reading {
  const under = (heading: RegExp): string[] =>
    cells.filter((cell, at) => cell && heading.test(headings[at] ?? ''));
  const isStart = (heading = ''): boolean =>
    HEADINGS.date.test(heading) &&
    ![HEADINGS.end, HEADINGS.inLieu, DAYS_WORKED, /update|reminder|提醒/].some((other) =>
      other.test(heading),
    );
  const starts = cells.filter((cell, at) => isStart(headings[at]) && hasDate(cell));
  const [start = under(HEADINGS.inLieu).find(hasDate), ...others] = new Set(starts);
  if (!start) {
    const text = cells.join(' ').trim();
    if (hasDate(text))
      throw new Refusal(
        'invalid',
        'The date is not in the column for dates. Put quotes around a cell that holds a comma.',
      );
    return withoutDate(text);
  }
  if (others.length > 0)
    throw new Refusal('invalid', 'Several columns hold a date. Keep one, or head them start and end.');
  const isDated = (cell: string): boolean => hasDate(cell) || hasPartOfDate(cell);
  const end = under(HEADINGS.end).find(isDated);
  const endsAtMidnight = under(HEADINGS.endTime).some((time) => MIDNIGHT.test(time));
  const runsOf = (texts: string[]): Run[] =>
    texts.flatMap((text) => (hasDate(text) ? runsIn(text, order).runs : refusePart(text)));
  const runs = runsOf([end ? `${start}..${end}` : start, ...under(HEADINGS.inLieu).filter(isDated)]).map(
    ([first, last]): Run => [first, endsAtMidnight && last > first ? last - 1 : last],
  );

  const isLabel = (cell: string): boolean => !hasDate(cell) && !YES.test(cell) && !NO.test(cell);
  const name = [...under(HEADINGS.name), ...under(HEADINGS.remark)].find(isLabel) ?? '';
  const stated = statedByFlag(headings, cells);
  if (stated === undefined && under(HEADINGS.kind).some((kind) => /observance/i.test(kind)))
    return { entries: [], skipped: 'an observance' };
  const labels = cells.filter(
    (cell, at) => isLabel(cell) && (!HEADINGS.remark.test(headings[at] ?? '') || BARE_REMARK.test(cell)),
  );
  return {
    entries: [
      ...entriesOf(runs, name, (run) => stated ?? labels.some((label) => marksWorkingDays(label, run)))
        .entries,
      ...entriesOf(runsOf(under(DAYS_WORKED).filter(isDated)), name, () => true).entries,
    ],
  };
}

/** Whether a column of yes and no, such as `is_holiday` or `是否上班`, says that people work. */
function statedByFlag(headings: string[], cells: string[]): boolean | undefined {
  let stated: boolean | undefined;
  for (const [at, cell] of cells.entries()) {
    const heading = headings[at] ?? '';
    if ((!YES.test(cell) && !NO.test(cell)) || /(^|[ _])(id|no|number|days|count)$|天数/.test(heading))
      continue;
    if (HEADINGS.kind.test(heading))
      throw new Refusal(
        'invalid',
        `What "${cell}" means under "${heading}" is unclear. Write holiday or working.`,
      );
    if (HEADINGS.off.test(heading) && !/上班|[补補]班/.test(heading)) stated ??= NO.test(cell);
    // A Saturday is no holiday and no working day either, so this column has the last word.
    else if (HEADINGS.working.test(heading)) return YES.test(cell);
  }
  return stated;
}
