import { CATALOGUE } from './catalogue';
import type { Entry } from './entry';
import type { Language } from './language';

export type Code = keyof typeof CATALOGUE;

/** Where an entry takes any text, it also takes a message, which is translated first. */
type Argument<Value> = string extends Value
  ? Value | Message
  : Value extends readonly (infer Item)[]
    ? readonly Argument<Item>[]
    : Value;

export type Arguments<C extends Code> = (typeof CATALOGUE)[C]['en'] extends (params: infer Params) => string
  ? [params: { [Name in keyof Params]: Argument<Params[Name]> }]
  : [];

type Params = Record<string, unknown>;

/** Something to tell a user, not yet in any language. Make one with `msg`. */
export class Message {
  constructor(
    readonly code: Code,
    readonly params?: Params,
  ) {}

  /** The code of the main message, without any subject before it or sentences after it. */
  get mainCode(): Code {
    const { message, parts } = this.params ?? {};
    const main = this.code === 'about' ? message : this.code === 'sentences' && (parts as unknown[])[0];
    return main instanceof Message ? main.mainCode : this.code;
  }

  /** The same message with every text in its parameters changed, such as to mask secrets. */
  mapTexts(change: (text: string) => string): Message {
    const params = mapParams(this.params, (value) =>
      value instanceof Message ? value.mapTexts(change) : typeof value === 'string' ? change(value) : value,
    );
    return new Message(this.code, params);
  }

  /** With each text in its parameters cut to this many characters. */
  shortened(length: number): Message {
    return this.mapTexts((text) =>
      text.length > length ? Array.from(text).slice(0, length).join('') : text,
    );
  }
}

/** Changes each parameter, and each item of one that is a list. */
export function mapParams(
  params: Params | undefined,
  change: (value: unknown) => unknown,
): Params | undefined {
  const changed = (value: unknown): unknown => (Array.isArray(value) ? value.map(changed) : change(value));
  return params && Object.fromEntries(Object.entries(params).map(([name, value]) => [name, changed(value)]));
}

export function msg<C extends Code>(code: C, ...[params]: Arguments<C>): Message {
  return new Message(code, params as Params | undefined);
}

/** Outside text, such as a driver's error, where a message is needed. */
export function verbatim(text: string): Message {
  return msg('verbatim', { text });
}

/** `subject: message`. */
export function about(subject: string | Message, message: Message): Message {
  return msg('about', { subject, message });
}

/** Sentences in a row. Those that are absent are left out. */
export function sentences(...given: (Message | false | null | undefined)[]): Message {
  const parts = given.filter((part): part is Message => Boolean(part));
  return parts.length === 1 ? parts[0]! : msg('sentences', { parts });
}

/** Text that is in a language already stays as it is. */
export function translate(message: Message | string, language: Language): string {
  if (typeof message === 'string') return message;
  const text = (CATALOGUE[message.code] as Entry<unknown>)[language];
  if (typeof text === 'string') return text;
  return text(
    mapParams(message.params, (value) => (value instanceof Message ? translate(value, language) : value)),
  );
}
