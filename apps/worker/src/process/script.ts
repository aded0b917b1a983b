import { join } from 'node:path';
import { Refusal } from '@daywheel/core/refusal';
import type { Attempt, Outcome } from '../attempt';
import { moveSecretsToEnvironment } from './secret-variables';
import { expandSecretVariables } from './shell-quoting';

/** In characters. Linux takes no argument over 128 KB. */
const LONGEST_ARGUMENT = 32_000;
const SCRIPT_FILE = '.daywheel-script';

/** Runs a script, in which only secrets are left to fill in, with /bin/sh or what its `#!` line names. */
export async function runScript(
  attempt: Attempt,
  script: string,
  variables: Record<string, string>,
  step?: { cwd: string; shell?: string[] },
): Promise<Outcome> {
  const interpreter = step?.shell ?? /^#![ \t]*(\S.*)/.exec(script)?.[1]?.trim().split(/\s+/);
  const secrets = moveSecretsToEnvironment(script, await attempt.secrets(script));
  const hasSecrets = secrets.code !== script;
  if (hasSecrets && interpreter && !/\b(ba|da|k|z)?sh\b/.test(interpreter.join(' '))) {
    throw new Refusal('invalid', `A script for ${interpreter.join(' ')} can take a secret only under env.`);
  }
  const code = hasSecrets ? expandSecretVariables(secrets.code) : script;
  const env = { ...variables, ...secrets.env };

  if (!interpreter && code.length <= LONGEST_ARGUMENT) {
    return attempt.runProcess({
      command: ['/bin/sh', '-c', '--', code],
      env,
      cwd: step?.cwd ?? (await attempt.folder()),
    });
  }
  const program = interpreter ?? ['/bin/sh'];
  if (step) {
    const path = join(await attempt.scratchFolder({ [SCRIPT_FILE]: code }), SCRIPT_FILE);
    return attempt.runProcess({ command: [...program, path], env, cwd: step.cwd });
  }
  const file = { content: Buffer.from(code), executable: false };
  const cwd = await attempt.folder(new Map([[join(attempt.version.folder, SCRIPT_FILE), file]]));
  return attempt.runProcess({ command: [...program, `./${SCRIPT_FILE}`], env, cwd });
}
