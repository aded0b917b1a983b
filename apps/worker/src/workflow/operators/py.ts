import { join } from 'node:path';
import { isLongInteger } from '@daywheel/core/exact-number';
import { parseJson, writeJson } from '@daywheel/core/json';
import { MAX_STEP_TEXT_LENGTH } from '@daywheel/core/limits';
import { msg, verbatim } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { type Config, configOf, isEmpty, textOf, type Value } from '@daywheel/workflow/config';
import { unfoldAdded } from '@daywheel/workflow/unfolding/unfold';
import { readLeftByTask } from '../../files/left-by-task';
import { runPython } from '../../scripts/python';
import type { Operator } from '../step-run';
import { environmentFor } from './environment';
import { PY_PROGRAM } from './py-program';

export const runPy: Operator = async (run) => {
  const { attempt, step } = run;
  const { _command, python } = step.options('py');
  attempt.showCode(_command);
  const scratch = await attempt.scratchFolder({
    'main.py': PY_PROGRAM,
    // Python gets 007 as the number 7, as expressions do.
    input: writeJson(step.params, { writeCode: (digits) => String(Number(digits)) }),
    output: '{}',
  });
  const outcome = await runPython(attempt, {
    python,
    args: [join(scratch, 'main.py'), _command, join(scratch, 'input'), join(scratch, 'output')],
    env: await environmentFor(run),
    cwd: await attempt.runFolder(step.folder),
  });
  const { error, unfinished, stored, exported, added } = readOutput(join(scratch, 'output'));
  if (outcome.reason) return { ...outcome, message: error ? verbatim(textOf(error)) : outcome.message };
  if (unfinished) {
    throw new Refusal('invalid', msg('python_ended_early'));
  }
  return {
    ...outcome,
    stored: isEmpty(configOf(stored)) ? undefined : configOf(stored),
    unfolding: unfoldAdded(configOf(added), configOf(exported)),
  };
};

function readOutput(path: string): Config {
  const text = readLeftByTask(path, MAX_STEP_TEXT_LENGTH);
  if (text === null)
    throw new Refusal('too_large', msg('script_stores_too_much', { limit: MAX_STEP_TEXT_LENGTH }));
  return configOf(parseJson(text, isLongInteger) as Value);
}
