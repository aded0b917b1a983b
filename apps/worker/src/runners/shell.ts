import { environmentOf, renderCode } from '@daywheel/core/parameters/render';
import type { Runner } from '../attempt';
import { runScript } from '../process/script';

export const runShell: Runner = async (attempt) => {
  const { shell = '', env } = attempt.version.definition;
  const variables = await attempt.variables();
  const secret = await attempt.secrets(shell);
  const script = renderCode(shell, variables);
  attempt.showCode(script);
  return runScript(attempt, script, environmentOf(variables, env, secret));
};
