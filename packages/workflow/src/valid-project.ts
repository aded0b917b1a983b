import type { Allowance } from '@daywheel/core/definition/template';
import { MAX_PROBLEMS, MAX_TASKS_PER_PUSH } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';

import { type Project, readProject } from './project';

/** Reads a folder, and refuses one with problems or without tasks. */
export function readValidProject(
  files: ReadonlyMap<string, { content: Uint8Array }>,
  allowance?: Allowance,
  renamed?: ReadonlySet<string>,
): Project {
  const project = readProject(
    new Map([...files].map(([path, { content }]) => [path, content])),
    allowance,
    renamed,
  );
  refuseProblems(project.problems);
  if (project.tasks.length === 0) {
    throw new Refusal('invalid', msg('folder_without_tasks'));
  }
  if (project.tasks.length > MAX_TASKS_PER_PUSH) {
    throw new Refusal('too_large', msg('push_too_many_tasks', { limit: MAX_TASKS_PER_PUSH }));
  }
  return project;
}

export function refuseProblems(problems: Problem[]): void {
  if (problems.length === 0) return;
  throw new Refusal(
    'invalid',
    msg('problems_in_files', { count: problems.length }),
    problems.slice(0, MAX_PROBLEMS),
  );
}
