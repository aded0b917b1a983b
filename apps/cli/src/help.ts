import { language } from './language';

declare const TRANSLATED: unique symbol;

/** A description for `--help`, in the locale's language. */
export type Help = string & { [TRANSLATED]: true };

/** Help is never stored or sent, so it needs no code, and is written beside the command or option that it describes. */
export function help(en: string, zh: string): Help {
  return { en, zh }[language] as Help;
}
