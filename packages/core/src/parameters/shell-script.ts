import { firstIndex } from '../binary-search';
import { type Placeholder, withoutLiterals } from './placeholders';
import { type Assignment, assignmentsIn } from './shell-assignments';
import { type Quoting, shellSpans, type Span } from './shell-spans';

/** False if a `#!` line hands the script to a program that is not a shell. */
export function isForShell(script: string): boolean {
  return !script.startsWith('#!') || /^.*\b(ba|da|k|z)?sh\b/.test(script);
}

/** What a shell would make of the placeholders in a script, were they left to it. */
export class ShellScript {
  readonly assignments: Assignment[];
  private readonly spans: Span[];
  private readonly assigned: Set<string>;

  constructor(private readonly text: string) {
    const code = withoutLiterals(text);
    this.spans = shellSpans(code);
    this.assignments = assignmentsIn(code, this.spans);
    this.assigned = new Set(this.assignments.flatMap(({ name, from }) => (from === 'elsewhere' ? name : [])));
  }

  /** Whether the script gives the variable a value of its own. */
  assigns(name: string): boolean {
    return this.assigned.has(name);
  }

  quotingAt(index: number): Quoting {
    return this.spans[firstIndex(this.spans, ({ end }) => end > index)]?.quoting ?? 'none';
  }

  /** Whether a dollar sign here starts an expansion, unless a backslash escapes it. */
  expandsAt(index: number): boolean {
    return ['none', 'double', 'document'].includes(this.quotingAt(index));
  }

  isEscapedAt(index: number): boolean {
    let start = index;
    while (this.text[start - 1] === '\\') start--;
    return (index - start) % 2 === 1 && this.expandsAt(index);
  }

  /** Whether this reads the script's own variables: as `${name}`, or in bash's `$[a+b]`. */
  readsItself({ index, name, date = '' }: Pick<Placeholder, 'index' | 'name' | 'date'>): boolean {
    if (!this.expandsAt(index)) return false;
    if (name) return this.assigns(name);
    const names = date.match(/[A-Za-z_]\w*/g) ?? [];
    return /^[\w\s+*/%()-]+$/.test(date) && names.every((it) => this.assigns(it));
  }
}
