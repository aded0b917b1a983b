import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import type { DateOrder } from '../time/date-order';
import { runsIn } from './dates-in-text';
import { type Clue, cluesIn, verdictOf } from './labels';
import { DAYS_WORKED, entriesOf, NO, type Reading, withoutDate, YES } from './reading';

const DAYS_OFF = /holiday|days? off|closed|non[- ]?(work|business)|假|休息|非工作/i;
/** A title that joins two things with "and" covers days of both kinds, so each line must say which it is. */
const AND = /\band\b|[&,及和与]/i;

type Section = 'off' | 'working' | 'unclear';

function sectionNamed(heading: string): Section | null {
  if (!DAYS_OFF.test(heading)) return DAYS_WORKED.test(heading) ? 'working' : null;
  return DAYS_WORKED.test(heading) && !AND.test(heading) ? 'unclear' : 'off';
}

/** A line such as `Working days:` says what the dates below it are. */
export function typedLineReader(order?: DateOrder): (line: string) => Reading {
  let section: Section = 'off';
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
      const named = sectionNamed(name);
      section = named ?? (section === 'off' ? 'off' : 'unclear');
      return named ? { entries: [] } : reading;
    }
    if (section === 'unclear') {
      throw new Refusal('invalid', msg('section_unclear'));
    }
    if (runs.length === 2 && runs.every(([first, last]) => first === last)) {
      throw new Refusal('invalid', msg('two_dates_unclear'));
    }
    const unexplained = labels.find((label) => YES.test(label) || NO.test(label));
    if (unexplained) throw new Refusal('invalid', msg('flag_unclear', { text: unexplained }));
    const heading: Clue[] = section === 'working' ? [{ text: 'Working days', says: 'working' }] : [];
    return entriesOf(runs, name, (onWeekend) =>
      verdictOf([...heading, ...labels.flatMap((label) => cluesIn(label, onWeekend))]),
    );
  };
}
