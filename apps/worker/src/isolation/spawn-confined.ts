import { type ChildProcess, spawn } from 'node:child_process';
import type { TaskUser } from '../task-user';
import type { Sandbox } from './sandbox';

export interface Confined {
  sandbox: Sandbox | undefined;
  user: TaskUser | undefined;
  env: NodeJS.ProcessEnv;
  /** The project's folders. */
  folders: string[];
  /** A command that starts the sandbox where the project's overlays are mounted. */
  prefix?: string[];
}

/** Starts a command with a task's rights, in a session of its own. */
export function spawnConfined(command: string[], confined: Confined): ChildProcess {
  const { sandbox, user, env, folders, prefix = [] } = confined;
  const [program, ...args] = [...prefix, ...(sandbox?.wrap(command, folders) ?? command)];
  return spawn(program!, args, {
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', sandbox?.hasOwnProcesses ? 'pipe' : 'ignore'],
    env,
    cwd: '/',
    ...(!sandbox?.hasOwnProcesses && { uid: user?.uid, gid: user?.gid }),
  });
}
