import { renderCode } from '@daywheel/core/parameters/render';

/** The names that `moveSecretsToEnvironment` writes into code. */
export const SECRET_VARIABLE = /DAYWHEEL_SECRET_\d+_/g;

/** Replaces each `${secret:name}` with the bare name of an environment variable that holds the value. */
export function moveSecretsToEnvironment(
  code: string,
  valueOf: (name: string) => string,
): { code: string; env: Record<string, string> } {
  const variables = new Map<string, string>();
  const secret = (name: string): string => {
    if (!variables.has(name)) variables.set(name, `DAYWHEEL_SECRET_${variables.size + 1}_`);
    return variables.get(name)!;
  };
  return {
    code: renderCode(code, new Map(), { secret }),
    env: Object.fromEntries([...variables].map(([name, variable]) => [variable, valueOf(name)])),
  };
}
