import type { ProjectFolders } from '../files/work-root';
import type { TaskUser } from '../task-user';
import type { ContainerEngine } from './engine';

/** Where a container sees its project's folders. Their own paths may lie below one that the image closes, as /root. */
export const MOUNTS: ProjectFolders = { work: '/daywheel/work', kept: '/daywheel/kept' };

export interface ContainerLimits {
  /** In bytes. */
  memory: number;
  processes: number;
  cpus: number | undefined;
}

interface Options {
  labels: string[];
  folders: ProjectFolders;
  user: TaskUser | undefined;
  limits: ContainerLimits;
}

/** The options that give a container no more than a sandbox has. None of them holds any text of the task's. */
export function runOptions(engine: ContainerEngine, { labels, folders, user, limits }: Options): string[] {
  const account = user ? `${user.uid}:${user.gid}` : `${process.getuid!()}:${process.getgid!()}`;
  const memory = Math.floor(limits.memory);
  return [
    ['--rm', '--interactive', '--pull=never', '--log-driver=none', '--no-healthcheck', '--init=false'],
    labels.map((label) => `--label=${label}`),
    [`--user=${engine.isRootless ? '0:0' : account}`, '--userns=host', '--ipc=private'],
    ['--cap-drop=ALL', '--security-opt=no-new-privileges'],
    // The stores were tried from the machine's own address, and may trust that of a bridge.
    '--network=host',
    // A task can swap any folder inside these two for a link, which the engine would follow with its own rights.
    [`--volume=${folders.work}:${MOUNTS.work}`, `--volume=${folders.kept}:${MOUNTS.kept}`],
    // SELinux would close those folders to the container.
    '--security-opt=label=disable',
    [`--memory=${memory}`, `--memory-swap=${memory}`, `--shm-size=${memory}`, '--oom-score-adj=1000'],
    `--pids-limit=${limits.processes}`,
    limits.cpus === undefined ? [] : `--cpus=${limits.cpus.toFixed(2)}`,
    engine.runOptions,
    ['--workdir=/', '--entrypoint=/bin/sh'],
  ].flat();
}
