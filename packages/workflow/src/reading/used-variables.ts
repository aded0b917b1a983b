import type { TaskDefinition } from '@daywheel/core/definition/task';
import { variablesOfTask } from '@daywheel/core/definition/used-variables';
import { VARIABLE_OPENING } from '@daywheel/core/parameters/project-variables';
import { expressionsIn, variablesOfExpression } from '../expressions/template';
import { type Files, taskFileReader } from '../paths';
import { codeReachedBy } from './reached-code';

function variablesOfSteps(workflow: NonNullable<TaskDefinition['workflow']>, files: Files): string[] {
  // Without its key, a command's first word is seen for the assignment that it may be.
  return [...codeReachedBy(workflow, files)]
    .filter((code) => code.includes(VARIABLE_OPENING))
    .flatMap((code) => expressionsIn(code.replaceAll('sh>:', ';')).flatMap(variablesOfExpression));
}

/** The variables that a task of any type refers to. */
export function variablesUsedBy(
  { definition, source }: { definition: TaskDefinition; source?: string | null },
  files: Files,
): string[] {
  const { workflow } = definition;
  const own = variablesOfTask(definition, taskFileReader(files, source));
  return [...new Set(workflow ? [...own, ...variablesOfSteps(workflow, files)] : own)];
}
