import { posix } from 'node:path';

import { pathsFitting } from '@daywheel/core/definition/file-patterns';
import { readTaskFile, type Surroundings, type TaskFile } from '@daywheel/core/definition/task-file';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

import { calledPath, type Files, pathInProject, taskFileReader, textReader } from './paths';
import { readWorkflow, type WorkflowReading } from './reading/read-workflow';

/** A project's files, among which its task files and workflows are read. */
export class Folder {
  readonly paths: string[];
  /** The workflows that the task files read so far have named. */
  readonly namedWorkflows = new Set<string>();
  private readonly workflows = new Map<string, WorkflowReading>();

  constructor(private readonly files: Files) {
    this.paths = [...files.keys()].sort();
  }

  workflow(file: string): WorkflowReading {
    if (!this.workflows.has(file))
      this.workflows.set(file, readWorkflow(file, textReader(this.files), { file }));
    return this.workflows.get(file)!;
  }

  taskFile(
    path: string,
    text: string,
    more: Pick<Surroundings, 'allowance' | 'onFamily' | 'renamed'> = {},
  ): TaskFile | null {
    const folder = posix.dirname(path);
    return readTaskFile(path, text, taskFileReader(this.files, path), {
      ...more,
      findFiles: (pattern) =>
        pathsFitting(this.paths, pathInProject(folder, pattern))
          .filter((file) => file !== path)
          .map((file) => pathFrom(folder, file)),
      readWorkflow: (name) => {
        const file = calledPath(folder, name);
        if (!this.files.has(file)) throw new Refusal('not_found', msg('task_file_lacks', { path: file }));
        this.namedWorkflows.add(file);
        const { definition, hasZone } = this.workflow(file);
        return definition && { definition, hasZone };
      },
    });
  }
}

/** How a task file in `folder` names a file of the project. */
export const pathFrom = (folder: string, path: string): string => posix.relative(`/${folder}`, `/${path}`);
