import { existsSync } from 'node:fs';
import type { Command } from './job-line';
import { isProgram } from './programs';

export const DASH = '/bin/dash';
const HAS_DASH = existsSync(DASH);

/** Dash gives these a meaning of its own, or refuses some of their values. */
const SPECIAL = ['OPTIND', 'LINENO', 'PPID', 'IFS', 'PS1', 'PS2', 'PS4', 'MAIL', 'MAILPATH', '_'];

/** A job that only starts a program needs no bash, and dash forks in half the time. */
export function suitsDash({ command, env }: Command): boolean {
  if (!HAS_DASH || SPECIAL.some((name) => Object.hasOwn(env, name))) return false;
  return Array.isArray(command) ? isProgram(command[0]!, env) : command.plain !== undefined;
}
