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
): Promise<Outcome> {
  const interpreter = /^#![ \t]*(\S.*)/.exec(script)?.[1]?.trim();
  const secrets = moveSecretsToEnvironment(script, await attempt.secrets(script));
  const hasSecrets = secrets.code !== script;
  if (hasSecrets && interpreter && !/\b(ba|da|k|z)?sh\b/.test(interpreter)) {
    throw new Refusal('invalid', `A script for ${interpreter} can take a secret only under env.`);
  }
  const code = hasSecrets ? expandSecretVariables(secrets.code) : script;
  const env = { ...variables, ...secrets.env };

  if (!interpreter && code.length <= LONGEST_ARGUMENT) {
    return attempt.runProcess({ command: ['/bin/sh', '-c', '--', code], env, cwd: await attempt.folder() });
  }
  const file = { content: Buffer.from(code), executable: false };
  const cwd = await attempt.folder(new Map([[join(attempt.version.folder, SCRIPT_FILE), file]]));
  const command = [...(interpreter ?? '/bin/sh').split(/\s+/), `./${SCRIPT_FILE}`];
  return attempt.runProcess({ command, env, cwd });
}
