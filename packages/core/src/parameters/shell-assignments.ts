import type { Span } from './shell-spans';

export interface Assignment {
  name: string;
  index: number;
  /** `itself` is `dt=${dt}`. `argument` is `dt=$1` outside a function, where a task has no arguments. */
  from: 'itself' | 'argument' | 'elsewhere';
}

interface Word {
  text: string;
  index: number;
}

const KEYWORD = /^(if|then|elif|else|while|until|do|time|!|\{)$/;
const ASSIGNMENT = /^[A-Za-z_]\w*(?=(\[[^\]]*\])?\+?=)/;
const NAME = /^[A-Za-z_]\w*(?=$|=|\+[+=]|-[-=])/;
const IN_ARITHMETIC = /(?<=\+\+|--)[A-Za-z_]\w*|\b[A-Za-z_]\w*(?= ?(\+\+|--|[-+*/%]?=(?!=)))/g;
const WITH_DEFAULT = /(?<=\$\{)[A-Za-z_]\w*(?=:?=)/g;

/** The places at which a script gives a variable a value. Text in quotes is not looked into. */
export function assignmentsIn(script: string, spans: Span[]): Assignment[] {
  const code = unquotedCode(script, spans);
  const found: Assignment[] = [];
  const addAll = (pattern: RegExp, text: string, start: number): void => {
    for (const { 0: name, index } of text.matchAll(pattern))
      found.push({ name, index: start + index, from: 'elsewhere' });
  };
  for (const { start, end, quoting } of spans)
    if (quoting === 'none' || quoting === 'double') addAll(WITH_DEFAULT, script.slice(start, end), start);
  for (const { 0: sum, index } of code.matchAll(/\(\([^()]{1,200}/g)) addAll(IN_ARITHMETIC, sum, index);

  const setsArguments = /\bset +-- /.test(code);
  let depth = 0;
  for (const command of code.matchAll(/[^;&|()`\n]+/g)) {
    const words = Array.from(command[0].matchAll(/\S+/g), ({ 0: text, index }) => ({
      text,
      index: command.index + index,
    }));
    for (const { text } of words) depth += text === '{' ? 1 : text === '}' ? -1 : 0;
    for (const { text, index } of assignedWords(words)) {
      const name = (ASSIGNMENT.exec(text) ?? NAME.exec(text))?.[0];
      if (!name) continue;
      const value = script.slice(index + name.length, index + text.length);
      found.push({ name, index, from: sourceOf(name, value, depth > 0 || setsArguments) });
    }
  }
  return found;
}

/** The script with comments, documents, quoted text and `${...}` blotted out, each in its place. */
function unquotedCode(script: string, spans: Span[]): string {
  const blot = (text: string): string => '~'.repeat(text.length);
  const pieces = spans.map(({ start, end, quoting }) => {
    const text = script.slice(start, end);
    if (quoting === 'none') return text;
    return quoting === 'single' || quoting === 'double' ? blot(text) : '\n'.repeat(text.length);
  });
  return pieces
    .join('')
    .replace(/\\\r?\n/g, (lineEnd) => ' '.repeat(lineEnd.length))
    .replace(/\\.|\$\{[^{}\n]*\}/g, blot);
}

/** The words of one command that may name a variable which it sets. */
function assignedWords(all: Word[]): Word[] {
  const start = all.findIndex(({ text }, at) => !KEYWORD.test(text) && !isFunctionHead(all, at));
  const words = start < 0 ? [] : all.slice(start);
  const at = words.findIndex(({ text }) => !ASSIGNMENT.test(text));
  if (at < 0) return words;
  return [...words.slice(0, at), ...setByCommand(words[at]!.text, words.slice(at + 1))];
}

function isFunctionHead(words: Word[], at: number): boolean {
  return words[0]?.text === 'function' && at < 2;
}

function setByCommand(command: string, operands: Word[]): Word[] {
  if (/^(local|let|read|mapfile|readarray|unset)$/.test(command)) return operands;
  if (/^(export|declare|typeset|readonly)$/.test(command))
    return operands.filter(({ text }) => ASSIGNMENT.test(text));
  if (command === 'for' || command === 'select') return operands.slice(0, 1);
  return command === 'getopts' || (command === 'printf' && operands[0]?.text === '-v')
    ? operands.slice(1, 2)
    : [];
}

function sourceOf(name: string, assigned: string, hasArguments: boolean): Assignment['from'] {
  const value = assigned.replace(/^=(['"]?)(.*)\1$/, '$2');
  if ([`$${name}`, `\${${name}}`, `$[${name}]`].includes(value)) return 'itself';
  return !hasArguments && /^\$([1-9]|\{[1-9]\})$/.test(value) ? 'argument' : 'elsewhere';
}
