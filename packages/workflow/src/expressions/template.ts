import {
  substringsIn,
  VARIABLE_OPENING,
  variableNamedBy,
  variablesInExpression,
} from '@daywheel/core/parameters/project-variables';
import { VARIABLE_NAME } from '@daywheel/core/parameters/placeholders';

/** Plain text, or what stands between `${` and `}`: JavaScript, or `var:NAME`. */
export type Part = string | { expression: string };

// `${secret:name}` is left for the operator to fill in, and `$${var:NAME}` is text.
const OPENING = new RegExp(
  String.raw`\$\{(?:(?![a-z]+:)|(?<!(?<!\$)\$(?:\$\$){0,8}\$\{)var:(${VARIABLE_NAME})\})`,
  'g',
);

export function hasExpression(text: string): boolean {
  return text.search(OPENING) !== -1;
}

/** Digdag's rules: braces are counted, an unclosed `${` is text, and `$$` stands for `$`. */
export function splitTemplate(template: string): Part[] {
  const parts: Part[] = [];
  let position = 0;
  const isSubstring = template.includes(VARIABLE_OPENING) ? substringsIn(template) : undefined;
  for (const { index, 1: variable } of template.matchAll(OPENING)) {
    if (index < position || (variable && isSubstring!(variable, index))) continue;
    const end = closingBrace(template, index + 2);
    if (end === null) break;
    parts.push(unescape(template.slice(position, index)));
    if (end > index + 2) parts.push({ expression: template.slice(index + 2, end) });
    position = end + 1;
  }
  return [...parts, unescape(template.slice(position))];
}

export function expressionsIn(template: string): string[] {
  return splitTemplate(template).flatMap((part) => (typeof part === 'string' ? [] : [part.expression]));
}

/** The project's variables that an expression reads. A lone string reads none, and so keeps a text as it is. */
export function variablesOfExpression(expression: string): string[] {
  const lone = variableNamedBy(expression);
  if (lone) return [lone];
  const mayRead = expression.includes(VARIABLE_OPENING) && !/^\s*('[^']*'|"[^"]*")\s*$/.test(expression);
  return mayRead ? variablesInExpression(expression) : [];
}

function closingBrace(template: string, from: number): number | null {
  let depth = 0;
  for (let index = from; index < template.length; index++) {
    if (template[index] === '{') depth++;
    if (template[index] === '}' && depth-- === 0) return index;
  }
  return null;
}

function unescape(text: string): string {
  return text.split('$$').join('$');
}
