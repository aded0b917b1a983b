// What `up.TASK.NAME` and `previous.NAME` stand for.
import { type Message, msg, sentences } from '../messages/message';
import { suggestion } from '../suggestion';
import { isValues, parseValues, type Values } from './values';

/** A success whose values an attempt may read. */
export interface ValueSource {
  instanceId: number;
  task: string;
  project: string;
  /** Its task is in another project than the reader's. */
  isForeign: boolean;
  /** Its task's name alone stands for another upstream, in the reader's project. */
  isShadowed: boolean;
  values: string | null;
}

/** A value that an attempt read, for people to see. */
export interface ReadValue {
  /** Such as `up.extract.rows`. */
  name: string;
  /** Null if it was not there. The start of a long one. */
  text: string | null;
  instanceId: number | null;
}

export interface Found {
  /** Undefined for one that is not there, as a null is not. */
  value: unknown;
  source?: ValueSource;
}

/** A task's name may hold dots, so the longest name that fits counts. */
export function taskNamedIn(path: string, isTask: (name: string) => boolean): string | undefined {
  for (let end = path.lastIndexOf('.'); end > 0; end = path.lastIndexOf('.', end - 1))
    if (isTask(path.slice(0, end))) return path.slice(0, end);
  return undefined;
}

/** A name may lead into a map or a list, as `page.ids.0` does. */
function valueAt(values: unknown, path: string): unknown {
  if (!isValues(values) && !Array.isArray(values)) return undefined;
  const within = (key: string): unknown => (Object.hasOwn(values, key) ? (values as Values)[key] : undefined);
  const dot = path.indexOf('.');
  return within(path) ?? (dot < 0 ? undefined : valueAt(within(path.slice(0, dot)), path.slice(dot + 1)));
}

/** The values that one instance may read. */
export class ValueSources {
  private readonly byName = new Map<string, ValueSource>();
  private readonly parsed = new Map<ValueSource, Values>();

  constructor(
    upstreams: ValueSource[],
    private readonly previous?: ValueSource,
  ) {
    for (const source of upstreams) {
      this.byName.set(`${source.project}/${source.task}`, source);
      if (source.isShadowed) continue;
      if (!source.isForeign || !this.byName.has(source.task)) this.byName.set(source.task, source);
    }
  }

  find(reference: string): Found {
    const { source, path } = this.locate(reference);
    return { source, value: source && valueAt(this.valuesOf(source), path) };
  }

  /** Says why a value is not there. */
  explainAbsence(reference: string, example = `\${${reference} ?? 0}`): Message {
    const { source, path } = this.locate(reference);
    const names = source ? Object.keys(this.valuesOf(source)) : [];
    const cause = !source
      ? msg(reference.startsWith('up.') ? 'value_upstream_no_success' : 'value_no_previous')
      : names.includes(path)
        ? msg('value_is_null', { id: source.instanceId })
        : sentences(msg('value_not_given', { id: source.instanceId }), suggestion(path, names));
    return sentences(msg('value_absent', { name: reference }), cause, msg('value_give_default', { example }));
  }

  /** As an expression sees them. */
  asVariables(): { up: Record<string, Values>; previous: Values } {
    return {
      up: Object.fromEntries([...this.byName].map(([name, source]) => [name, this.valuesOf(source)])),
      previous: this.previous ? this.valuesOf(this.previous) : {},
    };
  }

  private locate(reference: string): { source?: ValueSource; path: string } {
    const path = reference.slice(reference.indexOf('.') + 1);
    if (!reference.startsWith('up.')) return { source: this.previous, path };
    const task = taskNamedIn(path, (name) => this.byName.has(name)) ?? '';
    return { source: this.byName.get(task), path: path.slice(task.length + 1) };
  }

  private valuesOf(source: ValueSource): Values {
    if (!this.parsed.has(source)) this.parsed.set(source, parseValues(source.values));
    return this.parsed.get(source)!;
  }
}

const KEY = String.raw`\s*(?:\??\.\s*([\p{L}\p{N}_$]+)(?![\p{L}\p{N}_$]|\s*\()|(?:\?\.)?\[\s*(?:'([^']*)'|"([^"]*)"|(\d+))\s*\])`;
const IN_EXPRESSION = new RegExp(
  String.raw`'[^']*'|"[^"]*"|(?<![\p{L}\p{N}_$.])(?<root>up|previous)(?<keys>(?:${KEY})+)`,
  'gu',
);

/** The values that a JavaScript expression names outright, each as its keys, such as `['up', 'extract', 'rows']`. */
export function valuesNamedIn(expression: string): { index: number; written: string; keys: string[] }[] {
  return [...expression.matchAll(IN_EXPRESSION)].flatMap(
    ({ 0: written, index, groups: { root, keys = '' } = {} }) => {
      const inner = [...keys.matchAll(new RegExp(KEY, 'gu'))].map((key) => key.slice(1).join(''));
      return root ? { index, written, keys: [root, ...inner] } : [];
    },
  );
}

/** Enough of a value to recognise it, and to see that it has changed. */
export const SHOWN_VALUE_LENGTH = 500;
