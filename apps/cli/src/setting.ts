import { about, type Message, msg, verbatim } from '@daywheel/core/messages/message';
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

function givenFlag(flags: Flags, flag: string | undefined): { name: string; value: string } | undefined {
  const option = flag === undefined ? undefined : new Option(flag);
  const value = option && (flags as Record<string, string | undefined>)[option.attributeName()];
  return value ? { name: option.long!, value } : undefined;
}

export function setting<T>(declaration: Declaration<T> & { fallback: string }): Setting<T>;
export function setting<T>(declaration: Declaration<T>): Setting<T | undefined>;
export function setting<T>(declaration: Declaration<T>): Setting<T | undefined> {
  const { variable, flag, fallback } = declaration;
  return {
    ...declaration,
    read(flags = {}) {
      const flagged = givenFlag(flags, flag);
      const text = flagged?.value.trim() || process.env[variable]?.trim() || fallback;
      try {
        return text === undefined ? undefined : declaration.parse(text);
      } catch (error) {
        const cause = error instanceof Refusal ? error.detail : verbatim((error as Error).message);
        throw new Refusal('invalid', about(flagged?.name ?? variable, cause));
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

/** The flags that were given for these settings, to pass on to another process. */
export function argumentsOf(flags: Flags, list: Setting<unknown>[]): string[] {
  return list
    .flatMap(({ flag }) => givenFlag(flags, flag) ?? [])
    .map(({ name, value }) => `${name}=${value}`);
}

export function required<T>(needed: Setting<T | undefined>, advice: Message): T {
  const value = needed.read();
  if (value === undefined)
    throw new Refusal('invalid', msg('setting_missing', { variable: needed.variable, advice }));
  return value;
}
