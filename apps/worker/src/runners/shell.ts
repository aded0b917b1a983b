import { renderScript, withoutValuesInComments } from '@daywheel/core/parameters/render';
import type { Runner } from '../attempt';
import { runScript } from '../scripts/script';

export const runShell: Runner<'shell'> = async (attempt, shell) => {
  const variables = await attempt.variables();
  const secret = await attempt.taskSecrets();
  const script = renderScript(withoutValuesInComments(shell, 'shell'), variables);
  attempt.showCode(script);
  await attempt.useContainer(attempt.version.definition);
  return runScript(attempt, script, attempt.environment(variables, secret));
};
