import { givesName } from '@daywheel/core/definition/used-variables';
import { withoutSubstrings } from '@daywheel/core/parameters/project-variables';
import { renderScript, withoutValuesInComments } from '@daywheel/core/parameters/render';
import type { Runner } from '../attempt';
import { runScript } from '../scripts/script';

export const runShell: Runner<'shell'> = async (attempt, shell) => {
  const variables = await attempt.variables();
  const secret = await attempt.taskSecrets();
  const code = withoutSubstrings(shell, givesName(attempt.version.definition));
  const script = renderScript(withoutValuesInComments(code, 'shell'), variables);
  attempt.showCode(script);
  await attempt.useContainer(attempt.version.definition);
  return runScript(attempt, script, attempt.environment(variables, secret));
};
