import type { TaskUser } from '../task-user';

export type Access = 'hidden' | 'read' | 'write';

/** What a task may do at a path and below it, unless a rule for a longer path says otherwise. */
export interface Rule {
  path: string;
  access: Access;
  /** Entries of this folder that stay hidden, even if they are made after the sandbox. */
  without?: string[];
}

/** One system's way to confine a process. */
export interface Confinement {
  /** The command line that runs `command` under these rules, which are ordered from short paths to long. */
  wrap(command: string[], rules: Rule[], user: TaskUser | undefined): string[];
  /**
   * The command gets a process namespace, and the wrapper writes that namespace's first process to descriptor 3.
   * Such a wrapper starts with the worker's rights, and changes to the task user itself.
   */
  hasOwnProcesses: boolean;
}

/** Confines the processes of one project's attempts. */
export interface Sandbox extends Pick<Confinement, 'hasOwnProcesses'> {
  /** `own` are the folders of that project, which are the only part of Daywheel's that it sees. */
  wrap(command: string[], own: string[]): string[];
}
