import { about, verbatim } from '@daywheel/core/messages/message';
import { type Command, Option } from 'commander';
import { Refusal } from '@daywheel/core/refusal';
import { help, type Help } from './help';

/** A command's options, as commander hands them over. */
export type Flags = object;

export interface Setting<T> {
  variable: string;
  /** Such as `--port <number>`. Credentials have none: other users can read a command line. */
  flag?: string;
  help: Help;
  fallback?: string;
  /** From the flag, else the variable, else the fallback. */
  read(flags?: Flags): T;
}

type Declaration<T> = Omit<Setting<T>, 'read'> & { parse(text: string): T };

export function setting<T>(declaration: Declaration<T> & { fallback: string }): Setting<T>;
export function setting<T>(declaration: Declaration<T>): Setting<T | undefined>;
export function setting<T>(declaration: Declaration<T>): Setting<T | undefined> {
  const { variable, flag, fallback } = declaration;
  return {
    ...declaration,
    read(flags = {}) {
      const option = flag === undefined ? undefined : new Option(flag);
      const flagged = option && (flags as Record<string, string | undefined>)[option.attributeName()];
      const text = flagged?.trim() || process.env[variable]?.trim() || fallback;
      try {
        return text === undefined ? undefined : declaration.parse(text);
      } catch (error) {
        const cause = error instanceof Refusal ? error.detail : verbatim((error as Error).message);
        throw new Refusal('invalid', about((flagged && option?.long) || variable, cause));
      }
    },
  };
}

/** Gives a command the flags of these settings. */
export function withSettings(command: Command, ...list: Setting<unknown>[]): Command {
  for (const { flag, help: text, variable, fallback } of list) {
    const origins = fallback
      ? help(` (${variable}; default: ${fallback})`, `（${variable}；默认：${fallback}）`)
      : help(` (${variable})`, `（${variable}）`);
    if (flag) command.option(flag, text + origins);
  }
  return command;
}
