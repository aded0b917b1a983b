import { msg } from '@daywheel/core/messages/message';
import { fillSecrets } from '@daywheel/core/parameters/render';
import { Refusal } from '@daywheel/core/refusal';

/** The names that `moveSecretsToEnvironment` writes into code. */
export const SECRET_VARIABLE = /DAYWHEEL_SECRET_\d+_/g;

/** Replaces each `${secret:name}` with the bare name of an environment variable that holds the value. */
export function moveSecretsToEnvironment(
  code: string,
  valueOf: (name: string) => string,
): { code: string; env: Record<string, string> } {
  // A value given at run time could contain such a name, and would then be replaced by the secret.
  const [taken] = code.match(SECRET_VARIABLE) ?? [];
  if (taken) throw new Refusal('invalid', msg('name_kept_for_secrets', { name: taken }));

  const variables = new Map<string, string>();
  const secret = (name: string): string => {
    if (!variables.has(name)) variables.set(name, `DAYWHEEL_SECRET_${variables.size + 1}_`);
    return variables.get(name)!;
  };
  return {
    code: fillSecrets(code, secret),
    env: Object.fromEntries([...variables].map(([name, variable]) => [variable, valueOf(name)])),
  };
}
