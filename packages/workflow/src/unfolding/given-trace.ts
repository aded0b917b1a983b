import { msg } from '@daywheel/core/messages/message';
import { dataNameOf, variableNamedBy } from '@daywheel/core/parameters/project-variables';
import { type IsPlain, isPlainInCode } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';

import { type Config, configOf, stringsIn, type Value } from '../config';
import { dataIn } from '../expressions/data';
import { namesIn, namesInExpression } from '../expressions/order';
import { splitTemplate } from '../expressions/template';
import { piecesOf } from './given-values';

type Named = [name: string, value: string];

/** A loop exports under this key which given values each of its variables came from. */
export const FROM_GIVEN = '_from_given';

/** Follows the values that a run was given, and the project's variables, through one step's variables, so that they stay data. */
export class GivenTrace {
  /** For each given value, what expressions have made of it. */
  private readonly results = new Map<string, Set<string>>();
  private readonly loopVariables: Config;
  /** The names that each key's expressions use. Keys see their siblings, so those of inner maps count too. */
  private readonly uses = new Map<string, string[]>();
  /** The values of the project's variables, by their names as data. A rerun may have kept steps from an earlier one. */
  private readonly variables = new Map<string, Set<string>>();

  /** `templates` are the step's variables before they are evaluated. */
  constructor(
    readonly values: Record<string, string>,
    private readonly templates: Config,
  ) {
    this.loopVariables = configOf(templates[FROM_GIVEN]);
    for (const name of Object.keys(values)) this.results.set(name, new Set());
    if (this.results.size > 0) this.noteUses(templates);
  }

  followVariable(variable: string, value: string): void {
    if (this.results.size === 0) this.noteUses(this.templates);
    const name = dataNameOf(variable);
    if (!this.results.has(name)) this.results.set(name, new Set());
    this.variables.set(name, (this.variables.get(name) ?? new Set<string>()).add(value));
  }

  /** The given values that these variables are made from, however indirectly. */
  sourcesOf(variables: string[]): string[] {
    const reached = new Set(variables);
    for (const name of reached) {
      for (const used of [...(this.uses.get(name) ?? []), ...stringsIn(this.loopVariables[name])])
        reached.add(used);
    }
    return [...reached].filter((name) => this.results.has(name));
  }

  readonly watch = (expression: string, result: string): void => {
    // Another variable's text is its author's, apart from its own expressions, which were watched already.
    if (this.results.size === 0 || this.templateOf(expression) !== null) return;
    for (const name of this.sourcesOf(namesInExpression(expression))) this.results.get(name)!.add(result);
  };

  /** Refuses a command or query that has characters of a given value in it which are not plain. */
  checkStaysData(template: string, code: string, isPlain: IsPlain = isPlainInCode): void {
    const name = this.firstAdded(Object.entries(this.values), template, code, isPlain);
    if (name !== undefined) throw new Refusal('invalid', msg('given_value_not_plain', { name }));
    this.checkVariablesStayData(template, code, isPlain);
  }

  checkVariablesStayData(template: string, code: string, isPlain: IsPlain = isPlainInCode): void {
    const values = [...this.variables].flatMap(([name, all]) =>
      Array.from(all, (value): Named => [name, value]),
    );
    const name = this.firstAdded(values, template, code, isPlain);
    if (name !== undefined)
      throw new Refusal('invalid', msg('variable_not_for_step', { name: variableNamedBy(name)! }));
  }

  private firstAdded(values: Named[], template: string, code: string, isPlain: IsPlain): string | undefined {
    if (values.length === 0) return undefined;
    const written = splitTemplate(template).filter((part) => typeof part === 'string');
    const [before, after] = [written.join('\0').toLowerCase(), code.toLowerCase()];
    const isAdded = (text: string): boolean =>
      after.includes(text) && after.split(text).length > before.split(text).length;
    for (const [name, value] of values) {
      // Its pieces are looked for too, since a script may have stored them under another name.
      const texts = [...piecesOf(value), ...this.results.get(name)!];
      const ownPart = ownPartOf(value);
      if (texts.some((text) => text !== '' && !isPlain(ownPart(text)) && isAdded(text.toLowerCase())))
        return name;
    }
    return undefined;
  }

  private noteUses(outer: Value): void {
    if (typeof outer !== 'object' || outer === null) return;
    for (const [key, value] of Object.entries(outer)) {
      const names = namesIn(value);
      if (names.length === 0) continue;
      this.uses.set(key, [...(this.uses.get(key) ?? []), ...names]);
      this.noteUses(value);
    }
  }

  /** If the expression only names a variable that is a text of the workflow's own, that text. */
  private templateOf(expression: string): string | null {
    const name = expression.trim();
    const template = Object.hasOwn(this.templates, name) ? this.templates[name] : null;
    const isOwn = typeof template === 'string' && !this.results.has(name) && !(name in this.loopVariables);
    return isOwn && dataIn(template) === null ? template : null;
  }
}

/** Blanks out the characters that cannot have come from the value. One with escapes may decode to any. */
function ownPartOf(value: string): (text: string) => string {
  if (/[%\\]/.test(value)) return (text) => text;
  const own = new Set(value);
  return (text) => Array.from(text, (character) => (own.has(character) ? character : '_')).join('');
}
