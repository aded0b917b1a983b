import { join } from 'node:path';
import { msg, sentences } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Attempt, Outcome } from '../attempt';
import { filesRunBy, withUnixLines } from '../files/scripts';
import { BASH, type Command, SCRIPT_NAME } from '../process/job-line';
import { moveSecretsToEnvironment } from './secret-variables';
import { expandSecretVariables } from './shell-quoting';
import { asFork, BASH_OR_SH, describeFailedLine, forBashOrSh, forNewBash, needsOwnFile } from './strict-bash';

/** In characters. Linux takes no argument over 128 KB. */
const LONGEST_ARGUMENT = 32_000;
const SCRIPT_FILE = '.daywheel-script';
const FILE_IN_FOLDER = `./${SCRIPT_FILE}`;

interface Script {
  code: string;
  env: Record<string, string>;
}

/** A workflow's step runs in the folder that its run shares, and under /bin/sh unless it names a shell. */
interface Step {
  cwd: string;
  shell?: string[];
}

/** Runs a script in which only secrets are left to fill in. */
export async function runScript(
  attempt: Attempt,
  written: string,
  variables: Record<string, string>,
  step?: Step,
): Promise<Outcome> {
  const text = withUnixLines(written);
  const interpreter = step?.shell ?? /^#![ \t]*(\S.*)/.exec(text)?.[1]?.trim().split(/\s+/);
  const secrets = moveSecretsToEnvironment(text, await attempt.secrets(text));
  const hasSecrets = secrets.code !== text;
  if (hasSecrets && interpreter && !/\b(ba|da|k|z)?sh\b/.test(interpreter.join(' '))) {
    throw new Refusal('invalid', msg('secret_needs_env', { interpreter: interpreter.join(' ') }));
  }
  const script = hasSecrets
    ? { code: expandSecretVariables(secrets.code), env: { ...variables, ...secrets.env } }
    : { code: text, env: variables };
  if (step) return runAsStep(attempt, script, step.cwd, interpreter);
  if (interpreter) return attempt.runProcess(await fromFile(attempt, script, interpreter));

  const command = await (attempt.isInContainer ? underImagesShell : underStrictBash)(attempt, script);
  const outcome = await attempt.runProcess(command);
  const line = outcome.reason === 'exit_code' && describeFailedLine(text, FILE_IN_FOLDER, command.cwd);
  return line ? { ...outcome, message: sentences(outcome.message, line) } : outcome;
}

async function runAsStep(
  attempt: Attempt,
  { code, env }: Script,
  cwd: string,
  interpreter: string[] | undefined,
): Promise<Outcome> {
  if (!interpreter && code.length <= LONGEST_ARGUMENT)
    return attempt.runProcess({ command: ['/bin/sh', '-c', '--', code], env, cwd });
  const path = join(await attempt.scratchFolder({ [SCRIPT_FILE]: code }), SCRIPT_FILE);
  return attempt.runProcess({ command: [...(interpreter ?? ['/bin/sh']), path], env, cwd });
}

async function underStrictBash(attempt: Attempt, script: Script): Promise<Command> {
  const folder = (): Promise<string> => attempt.folder({ scripts: filesRunBy(script.code) });
  const fork = asFork(script.code, script.env);
  if (fork) return { command: fork, env: script.env, cwd: await folder() };
  const { code, env } = forNewBash(script.code, script.env);
  if (needsOwnFile(script.code) || code.length > LONGEST_ARGUMENT)
    return fromFile(attempt, { code, env }, [BASH]);
  return { command: [BASH, '-c', code, SCRIPT_NAME], env, cwd: await folder() };
}

function underImagesShell(attempt: Attempt, { code, env }: Script): Promise<Command> {
  return fromFile(attempt, forBashOrSh(code, env), BASH_OR_SH);
}

async function fromFile(attempt: Attempt, { code, env }: Script, interpreter: string[]): Promise<Command> {
  const file = { content: Buffer.from(code), executable: false };
  const files = new Map([[join(attempt.version.folder, SCRIPT_FILE), file]]);
  const cwd = await attempt.folder({ files, scripts: filesRunBy(code), isPlain: attempt.isInContainer });
  return { command: [...interpreter, FILE_IN_FOLDER], env, cwd };
}
