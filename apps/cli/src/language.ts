import { languageOf } from '@daywheel/core/messages/language';
import { type Arguments, type Code, type Message, msg, translate } from '@daywheel/core/messages/message';

const { LC_ALL, LC_MESSAGES, LANG } = process.env;

/** The language of the locale variables, in POSIX's order of precedence. An empty variable counts as unset. */
export const language = languageOf([LC_ALL, LC_MESSAGES, LANG].find(Boolean) ?? '');

export function say(message: Message | string): string {
  return translate(message, language);
}

/** The text of a code. */
export function t<C extends Code>(code: C, ...params: Arguments<C>): string {
  return say(msg(code, ...params));
}
