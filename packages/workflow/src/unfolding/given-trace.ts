import { msg } from '@daywheel/core/messages/message';
import { type IsPlain, isPlainInCode } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';

import { type Config, configOf, stringsIn, type Value } from '../config';
import { dataIn } from '../expressions/data';
import { namesIn, namesInExpression } from '../expressions/order';
import { splitTemplate } from '../expressions/template';
import { piecesOf } from './given-values';

/** A loop exports under this key which given values each of its variables came from. */
export const FROM_GIVEN = '_from_given';

/** Follows the values that a run was given through one step's variables, so that they stay data. */
export class GivenTrace {
  /** For each given value, what expressions have made of it. */
  private readonly results = new Map<string, Set<string>>();
  private readonly loopVariables: Config;
  /** The names that each key's expressions use. Keys see their siblings, so those of inner maps count too. */
  private readonly uses = new Map<string, string[]>();

  /** `templates` are the step's variables before they are evaluated. */
  constructor(
    readonly values: Record<string, string>,
    private readonly templates: Config,
  ) {
    this.loopVariables = configOf(templates[FROM_GIVEN]);
    for (const name of Object.keys(values)) this.results.set(name, new Set());
    if (this.results.size > 0) this.noteUses(templates);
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
    const written = splitTemplate(template).filter((part) => typeof part === 'string');
    const [before, after] = [written.join('\0').toLowerCase(), code.toLowerCase()];
    const isAdded = (text: string): boolean =>
      after.includes(text) && after.split(text).length > before.split(text).length;
    for (const [name, value] of Object.entries(this.values)) {
      // Its pieces are looked for too, since a script may have stored them under another name.
      const texts = [...piecesOf(value), ...this.results.get(name)!];
      const ownPart = ownPartOf(value);
      if (!texts.some((text) => text !== '' && !isPlain(ownPart(text)) && isAdded(text.toLowerCase())))
        continue;
      throw new Refusal('invalid', msg('given_value_not_plain', { name }));
    }
  }

  /** Refuses an address whose host is written from a given value. For a request that carries a secret. */
  checkHostIsNotGiven(template: string): void {
    const [server] = /^(?:\w+:\/\/)?(?:\$\{[^}]*\}|[^/?#])*/.exec(this.spelledOut(template))!;
    const [name] = this.sourcesOf(namesIn(server));
    if (name === undefined) return;
    throw new Refusal('invalid', msg('given_value_chooses_server', { name }));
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

  /** Puts such a text in place of its name at the start of an address, where it may hold the host and more. */
  private spelledOut(template: string): string {
    let text = template;
    for (let depth = 0; depth < this.uses.size; depth++) {
      text = text.replace(
        /^(\w+:\/\/)?\$\{([\w\s]+)\}/,
        (whole, scheme: string | undefined, name: string) => {
          const inner = this.templateOf(name);
          return inner === null ? whole : (scheme ?? '') + inner;
        },
      );
    }
    return text;
  }
}

/** Blanks out the characters that cannot have come from the value. One with escapes may decode to any. */
function ownPartOf(value: string): (text: string) => string {
  if (/[%\\]/.test(value)) return (text) => text;
  const own = new Set(value);
  return (text) => Array.from(text, (character) => (own.has(character) ? character : '_')).join('');
}
