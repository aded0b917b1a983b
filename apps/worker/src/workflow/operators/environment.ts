import { configOf, textOf } from '@daywheel/workflow/config';
import { withProjectVariables } from '../project-variables';
import type { StepRun } from '../step-run';

/** In characters. Linux starts no program that has a variable over 128 KB. */
const LONGEST_VARIABLE = 32_000;

/** A script's environment: every variable that can be one, then the task's connections and `env`, and the step's `_env`. */
export async function environmentFor(run: StepRun): Promise<Record<string, string>> {
  const { params } = run.step;
  const variables = Object.entries(params)
    .map(([name, value]) => [name, textOf(value)] as const)
    .filter(
      ([name, text]) => /^[A-Za-z]\w*$/.test(name) && text.length <= LONGEST_VARIABLE && !text.includes('\0'),
    );
  const own = await withProjectVariables(run.attempt, run.attempt.version.definition.env);
  const asked = await run.withSecrets({ ...own, ...configOf(params._env) });
  return Object.fromEntries([
    ...variables,
    ...Object.entries(run.attempt.connectionVariables()),
    ...Object.entries(asked).map(([name, value]) => [name, textOf(value)] as const),
  ]);
}
