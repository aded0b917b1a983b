import { runScript } from '../../scripts/script';
import type { Operator } from '../step-run';
import { environmentFor } from './environment';

export const runSh: Operator = async (run) => {
  const { attempt, step } = run;
  const { _command, shell } = step.options('sh');
  const script = await run.code(undefined, _command);
  const cwd = await attempt.runFolder(step.folder);
  return runScript(attempt, script, await environmentFor(run), { cwd, shell });
};
