import { languageOf } from '@daywheel/core/messages/language';
import { type Message, translate } from '@daywheel/core/messages/message';

const { LC_ALL, LC_MESSAGES, LANG } = process.env;

/** The language of the locale variables, in POSIX's order of precedence. An empty variable counts as unset. */
export const language = languageOf([LC_ALL, LC_MESSAGES, LANG].find(Boolean) ?? '');

export function say(message: Message | string): string {
  return translate(message, language);
}
