import {
  VARIABLE_OPENING,
  variablesInExpression,
  variablesNamedIn,
  withoutSubstrings,
} from '../parameters/project-variables';
import { withoutValuesInComments } from '../parameters/render';
import type { ReadTaskFile } from './fault';
import { filledTexts } from './filled-texts';
import type { TaskDefinition } from './task';
import type { TaskText } from './types/module';

/** Whether the task's script starts with a variable of this name, from `params` or `env`. */
export const givesName =
  ({ params = {}, env = {} }: TaskDefinition) =>
  (name: string): boolean =>
    Object.hasOwn(params, name) || Object.hasOwn(env, name);

/** Those in comments, and bash's substrings, are not filled in. */
export function variablesOfText(
  { text = '', language, isKey }: TaskText,
  definition: TaskDefinition,
): string[] {
  if (isKey || !text.includes(VARIABLE_OPENING)) return [];
  const code = language === 'shell' ? withoutSubstrings(text, givesName(definition)) : text;
  return variablesNamedIn(withoutValuesInComments(code, language));
}

/** The variables that a task's settings, and the files that they name, refer to. A workflow's steps are not read. */
export function variablesOfTask(definition: TaskDefinition, read?: ReadTaskFile): string[] {
  return [
    ...filledTexts(definition, read).flatMap((text) => variablesOfText(text, definition)),
    ...variablesInExpression(definition.when ?? ''),
  ];
}
