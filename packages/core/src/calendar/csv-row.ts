import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import type { DateOrder } from '../time/date-order';
import { hasDate, hasPartOfDate, type Run, runsIn } from './dates-in-text';
import type { Verdict } from './entry';
import { type Clue, cluesIn, verdictOf } from './labels';
import { DAYS_WORKED, entriesOf, NO, type Reading, refusePart, withoutDate, YES } from './reading';

export const HEADINGS = {
  date: /date|datum|fecha|日期|日付|月日|^(start|from|begin|first day|day$|开始|起始)/,
  end: /^(end|to$|to date|until|through|last day|结束|結束|截止)/,
  name: /name|名称|名稱|节日|節日|subject|summary|title|holiday|occasion|event/,
  remark: /description|note|remark|comment|备注|備註|说明/,
  kind: /type|kind|category|status|类型|類型|类别|状态|安排/,
  inLieu: /observed|substitut|lieu|补休|補假|振替/,
  endTime: /^(end|结束|結束) ?(time|时间|時間)/,
  count: /(^|[ _])(id|no|number|days|count)$|天数/,
};
/** Headings over yes and no. Those that say more, such as `Paid holiday`, leave open whether people work. */
const FLAGS = {
  off: /^(is|office)?[ _]?(closed|day[ _]?off|off([ _]?day)?|non.?work(ing)?([ _]?day)?)\??$|^(是否)?(放假|休息日?)$/,
  working: /^(is|office)?[ _]?(open|work(ing)?([ _]?day)?|business[ _]?day)\??$|^(是否)?(上班|工作日)$/,
  aboutOff: /holiday|(^|[ _]|is|days?)off($|[ _?]|day)|closed|non.?work|放假|休|假日/,
  aboutWork: /(?<!non.?)work|business|open|上班|[补補]班|工作日/,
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
    if (hasDate(text)) throw new Refusal('invalid', msg('date_in_wrong_column'));
    return withoutDate(text);
  }
  if (others.length > 0) throw new Refusal('invalid', msg('several_date_columns'));
  const isDated = (cell: string): boolean => hasDate(cell) || hasPartOfDate(cell);
  const end = under(HEADINGS.end).find(isDated);
  const endsAtMidnight = under(HEADINGS.endTime).some((time) => MIDNIGHT.test(time));
  const runsOf = (texts: string[]): Run[] =>
    texts.flatMap((text) => (hasDate(text) ? runsIn(text, order).runs : refusePart(text)));
  const runs = runsOf([end ? `${start}..${end}` : start, ...under(HEADINGS.inLieu).filter(isDated)]).map(
    ([first, last]): Run => [first, endsAtMidnight && last > first ? last - 1 : last],
  );

  const name = [...under(HEADINGS.name), ...under(HEADINGS.remark)].find(isLabel) ?? '';
  const isStated = cells.some((cell, at) => clueOfFlag(headings[at] ?? '', cell));
  if (!isStated && under(HEADINGS.kind).some((kind) => /observance/i.test(kind)))
    return { entries: [], skipped: msg('skipped_observance') };
  return {
    entries: [
      ...entriesOf(runs, name, (onWeekend) => verdictOfRow(headings, cells, onWeekend)).entries,
      ...entriesOf(runsOf(under(DAYS_WORKED).filter(isDated)), name, () => ({ working: true })).entries,
    ],
  };
}

function isLabel(cell: string): boolean {
  return !hasDate(cell) && !YES.test(cell) && !NO.test(cell);
}

function verdictOfRow(headings: string[], cells: string[], onWeekend: boolean): Verdict {
  const clues: Clue[] = [];
  for (const [at, cell] of cells.entries()) {
    const heading = headings[at] ?? '';
    const flag = clueOfFlag(heading, cell);
    // A Saturday is neither a holiday nor a working day, so this column overrides the others.
    if (flag && flag !== 'perhaps working' && FLAGS.working.test(heading))
      return { working: flag === 'working' };
    const text = heading ? `${heading}=${cell}` : cell;
    for (const says of flag ? [flag] : cluesOfLabel(heading, cell, onWeekend)) clues.push({ text, says });
  }
  return verdictOf(clues);
}

/** What a yes, a no or a code says under its heading. */
function clueOfFlag(heading: string, cell: string): Clue['says'] | null {
  const isFlag = YES.test(cell) || NO.test(cell);
  if (HEADINGS.count.test(heading)) return null;
  if (HEADINGS.kind.test(heading)) return isFlag || /^\d$/.test(cell) ? 'perhaps working' : null;
  if (!isFlag) return null;
  if (FLAGS.off.test(heading)) return YES.test(cell) ? 'off' : 'working';
  // Some tables write 2 for yes, and others for no.
  if (FLAGS.working.test(heading) && cell !== '2') return YES.test(cell) ? 'working' : 'off';
  if (FLAGS.aboutWork.test(heading)) return YES.test(cell) ? 'perhaps working' : 'off';
  if (FLAGS.aboutOff.test(heading)) return YES.test(cell) ? 'off' : 'perhaps working';
  return null;
}

/** Under an unknown heading, a word such as Open may be about one office or market among several. */
function cluesOfLabel(heading: string, cell: string, onWeekend: boolean): Clue['says'][] {
  if (!isLabel(cell) || (HEADINGS.remark.test(heading) && !BARE_REMARK.test(cell))) return [];
  const isKnown = [HEADINGS.name, HEADINGS.kind, HEADINGS.remark].some((known) => known.test(heading));
  return cluesIn(cell, onWeekend).map(({ says }) =>
    says === 'working' && !isKnown ? 'perhaps working' : says,
  );
}
