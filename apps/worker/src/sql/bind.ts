import { renderCode } from '@daywheel/core/parameters/render';
import type { Variables } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';
import type { Statement } from './session';
import { type Dialect, isBlank, QUOTED, splitScript } from './split';

interface Bound {
  label: string;
  value: string;
}

/** Stands for a bound value while the text is cut up. A character for private use is in nobody's SQL. */
const MARK = /\uE000(\d+)\uE000/g;

/**
 * Fills in the variables. Secrets, and run-time values that are not plain, become bind parameters.
 * A mistake in cutting up the text cannot inject: no such value is in it.
 */
export function bindValues(
  sql: string,
  dialect: Dialect,
  variables: Variables,
  valueOf: (secret: string) => string,
): Statement[] {
  const bound: Bound[] = [];
  const mark = (label: string, value: string): string => `\uE000${bound.push({ label, value }) - 1}\uE000`;
  const text = renderCode(sql, variables, {
    secret: (name) => mark(`\${secret:${name}}`, valueOf(name)),
    data: (value, name) => mark(`\${${name}}`, value),
  });
  if (bound.length === 0 && !/^\s*delimiter\s/im.test(text)) return [{ text }];
  return batchesOf(text, dialect).map((batch) => bindMarks(batch, dialect, bound));
}

/** Servers take parameters for one statement at a time. The others stay together, for the server to tell apart. */
function batchesOf(script: string, dialect: Dialect): string[] {
  const batches: string[] = [];
  let linesBefore = 0;
  let isOpen = false;
  for (const { text, end } of splitScript(script, dialect)) {
    const hasMarks = text.search(MARK) >= 0;
    const isStatement = !isBlank(text, dialect);
    if (isStatement) {
      // Blank lines keep the line numbers of the server's errors true.
      batches.push(isOpen && !hasMarks ? `${batches.pop()};${text}` : '\n'.repeat(linesBefore) + text);
    }
    isOpen = isStatement && !hasMarks && end === ';';
    linesBefore += text.split('\n').length - 1;
  }
  return batches;
}

function bindMarks(sql: string, dialect: Dialect, bound: Bound[]): Statement {
  const values: string[] = [];
  const text = sql.replace(new RegExp(`${QUOTED[dialect]}|${MARK.source}`, 'g'), (token) => {
    const [marked] = token.matchAll(MARK);
    if (!marked || /^(--|#|\/\*)/.test(token)) return token.replace(MARK, '');
    const { label, value } = bound[Number(marked[1])]!;
    if (token !== marked[0] && token !== `'${marked[0]}'`) throw cannotBind(label);
    values.push(value);
    return dialect === 'postgres' ? `$${values.length}` : '?';
  });
  return values.length > 0 ? { text, values } : { text };
}

function cannotBind(label: string): Refusal {
  return new Refusal(
    'invalid',
    `${label} is sent as a bind parameter, so it cannot be part of a longer quoted text or of a name. Let it stand alone, as in concat('a', ${label}, 'b').`,
  );
}
