import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';

import { messageOf } from '@daywheel/core/definition/problems';
import { readTaskFile } from '@daywheel/core/definition/task-file';
import { type NamedTask, taskNameSchema } from '@daywheel/core/definition/task';
import { msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';

import { notUtf8, taskFileReader, textReader } from './paths';
import { findParts } from './reading/parts';
import { readWorkflow, type WorkflowReading } from './reading/read-workflow';

export interface Project {
  tasks: NamedTask[];
  problems: Problem[];
  notes: Problem[];
  /** The YAML files that define tasks. A workflow's own file is not among them: its runs read it. */
  taskFiles: string[];
}

/** Reads a whole folder: its task files and its workflows. Paths are from its root, with `/`. */
export function readProject(files: ReadonlyMap<string, Uint8Array>): Project {
  const read = textReader(files);
  const paths = [...files.keys()].sort();
  const project: Project = { tasks: [], problems: [], notes: [], taskFiles: [] };
  const workflows = new Map(
    paths.filter((path) => path.endsWith('.dig')).map((file) => [file, readWorkflow(file, read, { file })]),
  );
  const parts = findParts(workflows);
  for (const path of paths) {
    const workflow = workflows.get(path);
    if (parts.named.has(path)) continue;
    if (workflow && parts.matched.has(path)) addFindings(project, workflow);
    else if (workflow) addWorkflow(project, path, workflow);
    else if (/\.ya?ml$/i.test(path)) addTaskFile(project, path, files);
  }
  return {
    ...project,
    problems: distinct([...project.problems, ...repeatedNames(project.tasks)]),
    notes: distinct(project.notes),
  };
}

function addTaskFile(project: Project, path: string, files: ReadonlyMap<string, Uint8Array>): void {
  const content = files.get(path)!;
  // Without its mark and NULs, a task file saved as UTF-16 is still known for one, and refused below.
  const text = new TextDecoder().decode(content);
  const taskFile = readTaskFile(
    path,
    isUtf8(content) ? text : text.replace(/^\uFFFD+/, '').replaceAll('\0', ''),
    taskFileReader(files, path),
  );
  if (!taskFile) return;
  // Only now, since another tool's YAML may be in any encoding.
  if (!isUtf8(content)) project.problems.push({ file: path, line: 1, message: notUtf8(path) });
  project.taskFiles.push(path);
  project.tasks = project.tasks.concat(taskFile.tasks);
  project.problems.push(...taskFile.problems);
}

function addWorkflow(project: Project, file: string, workflow: WorkflowReading): void {
  const { definition } = workflow;
  const name = taskNameSchema.safeParse(posix.basename(file, '.dig'));
  for (const issue of name.error?.issues ?? [])
    project.problems.push({ file, line: 1, message: messageOf(issue) });
  if (name.success && definition) project.tasks.push({ name: name.data, definition, source: file, line: 1 });
  addFindings(project, workflow);
}

function addFindings(project: Project, { problems, notes }: WorkflowReading): void {
  project.problems.push(...problems);
  project.notes.push(...notes);
}

function repeatedNames(tasks: NamedTask[]): Problem[] {
  const firsts = new Map(tasks.toReversed().map((task) => [task.name, task]));
  return tasks.flatMap((task) => {
    const first = firsts.get(task.name);
    if (!first || first === task) return [];
    const message = msg('task_defined_twice', { name: task.name, file: first.source!, line: first.line! });
    return [{ file: task.source, line: task.line, task: task.name, message }];
  });
}

function distinct(problems: Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
}
