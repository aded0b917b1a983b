import type { Language } from './language';

/** One message in every language: fixed texts, or functions of the same parameters. */
export type Entry<Params> = Record<Language, string> | Record<Language, (params: Params) => string>;

/** A message with parameters. The English function declares them, and the Chinese one gets the same. */
export function withParams<Params extends object>(
  en: (params: Params) => string,
  zh: (params: NoInfer<Params>) => string,
): Record<Language, (params: Params) => string> {
  return { en, zh };
}

/** What each file of the catalogue satisfies. */
export type Area = Record<string, Entry<never>>;
