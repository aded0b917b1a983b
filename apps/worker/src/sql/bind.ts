import { renderCode } from '@daywheel/core/parameters/render';
import type { Variables } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';
import type { Statement } from './session';

type Dialect = 'postgres' | 'mysql';

interface Bound {
  label: string;
  value: string;
}

/** Stands for a bound value while the text is cut up. A character for private use is in nobody's SQL. */
const MARK = /\uE000(\d+)\uE000/g;

// Quoted text, comments, the ends of statements and marks. A mistake here cannot inject: no value is in the text.
const TOKENS: Record<Dialect, RegExp> = {
  postgres:
    /\b[eE]'(?:\\[^]|''|[^'\\])*'|'(?:''|[^'])*'|"[^"]*"|(\$(?:[A-Za-z_]\w*)?\$)[^]*?\1|--.*|\/\*[^]*?\*\/|;|\uE000\d+\uE000/g,
  mysql:
    /'(?:\\[^]|''|[^'\\])*'|"(?:\\[^]|""|[^"\\])*"|`[^`]*`|(?:--(?=\s)|#).*|\/\*[^]*?\*\/|;|\uE000\d+\uE000/g,
};

/** Fills in the variables. Secrets, and run-time values that are not plain, become bind parameters. */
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
  return bound.length === 0 ? [{ text }] : splitAndBind(text, dialect, bound);
}

/** Servers take parameters for one statement at a time. */
function splitAndBind(text: string, dialect: Dialect, bound: Bound[]): Statement[] {
  const statements: Statement[] = [];
  let current: Statement = { text: '' };
  let position = 0;
  for (const { 0: token, index } of text.matchAll(TOKENS[dialect])) {
    current.text += text.slice(position, index);
    position = index + token.length;
    const [marked] = token.matchAll(MARK);
    if (token === ';') {
      statements.push(current);
      // Blank lines keep the line numbers of the server's errors true.
      current = { text: current.text.replace(/[^\n]/g, '') };
    } else if (!marked || /^(--|#|\/\*)/.test(token)) {
      current.text += token.replace(MARK, '');
    } else {
      const { label, value } = bound[Number(marked[1])]!;
      if (token !== marked[0] && token !== `'${marked[0]}'`) throw cannotBind(label);
      const number = (current.values ??= []).push(value);
      current.text += dialect === 'postgres' ? `$${number}` : '?';
    }
  }
  current.text += text.slice(position);
  return [...statements, current].filter((statement) => statement.text.trim() !== '');
}

function cannotBind(label: string): Refusal {
  return new Refusal(
    'invalid',
    `${label} is sent as a bind parameter, so it cannot be part of a longer quoted text or of a name. Let it stand alone, as in concat('a', ${label}, 'b').`,
  );
}
