import { Refusal } from '../refusal';
import type { DateOrder } from '../time/date';
import { hasDate, hasPartOfDate, type Run, runsIn } from './dates-in-text';
import { marksWorkingDays } from './entry';
import { DAYS_WORKED, entriesOf, NO, type Reading, refusePart, withoutDate, YES } from './reading';

export const HEADINGS = {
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
const MIDNIGHT = /^(0?0:00(:00)?|12:00(:00)? ?AM)$/i;
/** A remark may speak of other days, so it marks its own only in a word or two. */
const BARE_REMARK = /^(\p{L}{1,10}|\p{L}+[-_ ]\p{L}+|(extra|special) working day)$/iu;

export function readRow(headings: string[], cells: string[], order?: DateOrder): Reading {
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
