import type { Language } from './language';
import { Message, translate } from './message';

declare const TRANSLATED: unique symbol;

/** Text in an answer of the API, in the caller's language. */
export type Translation = string & { [TRANSLATED]?: true };

/** An answer as the engine gives it: with a message wherever the caller gets a translation. */
export type Untranslated<T> = T extends string
  ? typeof TRANSLATED extends keyof T
    ? Message
    : T
  : T extends object
    ? { [Key in keyof T]: Untranslated<T[Key]> }
    : T;

export type Translated<T> = T extends Message
  ? string
  : T extends object
    ? { [Key in keyof T]: Translated<T[Key]> }
    : T;

/** Translates every message in plain data. Only the parts that hold one are copied. */
export function translateAll<T>(data: T, language: Language): Translated<T> {
  if (data instanceof Message) return translate(data, language) as Translated<T>;
  if (typeof data !== 'object' || data === null) return data as Translated<T>;
  let copy: T | undefined;
  for (const key of Object.keys(data) as (keyof T)[]) {
    const translated = translateAll(data[key], language) as T[keyof T];
    if (Object.is(translated, data[key])) continue;
    copy ??= (Array.isArray(data) ? [...data] : { ...data }) as T;
    copy[key] = translated;
  }
  return (copy ?? data) as Translated<T>;
}
