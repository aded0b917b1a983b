import { counted } from '@daywheel/core/counted';
import { MAX_PROBLEMS, MAX_TASKS_PER_PUSH } from '@daywheel/core/limits';
import { type Problem, Refusal } from '@daywheel/core/refusal';

import { type Project, readProject } from './project';

/** Reads a folder, and refuses one with problems or without tasks. */
export function readValidProject(files: ReadonlyMap<string, { content: Uint8Array }>): Project {
  const project = readProject(new Map([...files].map(([path, { content }]) => [path, content])));
  refuseProblems(project.problems);
  if (project.tasks.length === 0) {
    throw new Refusal(
      'invalid',
      'There are no tasks here. Write a .yaml file with "tasks:" at its top, or a .dig file.',
    );
  }
  if (project.tasks.length > MAX_TASKS_PER_PUSH) {
    throw new Refusal('too_large', `A push may have ${MAX_TASKS_PER_PUSH} tasks. Split them among projects.`);
  }
  return project;
}

export function refuseProblems(problems: Problem[]): void {
  if (problems.length === 0) return;
  throw new Refusal(
    'invalid',
    `Found ${counted(problems.length, 'problem')}.`,
    problems.slice(0, MAX_PROBLEMS),
  );
}
