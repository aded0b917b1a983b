/** Plain text, or the JavaScript between `${` and `}`. */
export type Part = string | { expression: string };

// `${secret:name}` is left for the operator to fill in.
const OPENING = /\$\{(?![a-z]+:)/g;

export function hasExpression(text: string): boolean {
  return text.search(OPENING) !== -1;
}

/** Digdag's rules: braces are counted, an unclosed `${` is text, and `$$` stands for `$`. */
export function splitTemplate(template: string): Part[] {
  const parts: Part[] = [];
  let position = 0;
  for (const { index } of template.matchAll(OPENING)) {
    if (index < position) continue;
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
