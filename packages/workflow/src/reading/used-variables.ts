import { posix } from 'node:path';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { variablesOfTask } from '@daywheel/core/definition/used-variables';
import { VARIABLE_OPENING } from '@daywheel/core/parameters/project-variables';
import { expressionsIn, variablesOfExpression } from '../expressions/template';
import { type Files, taskFileReader } from '../paths';

/** A file that may hold steps. */
export const STEPS_FILE = /\.(dig|ya?ml)$/;

const COMMENT_LINE = /^[ \t]*#.*/gm;
/** What takes in a file of steps, or a template. */
const NAMED_FILE =
  /(?:!include *:?|\b(?:call|pg|td|td_for_each|mail)>['"]? *:) *['"]?((?:\$\{[^}\n]*\}|[^\s'",{}])+)/g;

/** A name that an expression completes may be that of several files. */
function patternOf(name: string): RegExp {
  const pieces = posix
    .normalize(name)
    .replace(/^(\.\.\/)+/, '')
    .split(/\$\{[^}]*\}/);
  return new RegExp(
    String.raw`(^|/)${pieces
      .slice(0, 3)
      .map((piece) => piece.replace(/[^\w\x80-\uffff]/g, '\\$&'))
      .join('.*')}(\.dig)?$`,
  );
}

/** It reads the files as text, and so needs only those that hold steps or a variable. */
function variablesOfSteps({ file, text }: NonNullable<TaskDefinition['workflow']>, files: Files): string[] {
  const textAt = (path: string): string => {
    const found = files.get(path);
    return found ? new TextDecoder().decode('content' in found ? found.content : found) : '';
  };
  const reached = new Map([[file ?? '', text ?? textAt(file!)]]);
  const names: string[] = [];
  for (const [path, written] of reached) {
    const code = path === '' || STEPS_FILE.test(path) ? written.replace(COMMENT_LINE, '') : written;
    // Without its key, a command's first word is seen for the assignment that it may be.
    if (code.includes(VARIABLE_OPENING))
      names.push(...expressionsIn(code.replaceAll('sh>:', ';')).flatMap(variablesOfExpression));
    for (const name of new Set(Array.from(code.matchAll(NAMED_FILE), (match) => match[1]!))) {
      const pattern = patternOf(name);
      for (const other of files.keys())
        if (!reached.has(other) && pattern.test(other)) reached.set(other, textAt(other));
    }
  }
  return names;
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
