import { chmod, chown, lstat, mkdir, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { TaskUser } from '../process/task-user';

/** The folder that holds a worker's pipes and working folders. */
export class WorkRoot {
  private names = 0;

  private constructor(
    readonly path: string,
    readonly user: TaskUser | undefined,
  ) {}

  /** The worker's own temporary folder may be closed to a task user. */
  static async create(user: TaskUser | undefined, parent = user ? '/tmp' : tmpdir()): Promise<WorkRoot> {
    await mkdir(parent, { recursive: true });
    return new WorkRoot(await mkdtemp(join(resolve(parent), 'daywheel-work-')), user);
  }

  async pathForFolder(): Promise<string> {
    await this.restore();
    return join(this.path, String(++this.names));
  }

  async pathForPipe(): Promise<string> {
    await this.restore();
    const pipes = join(this.path, 'pipes');
    await mkdir(pipes, { recursive: true, mode: 0o700 });
    if (this.user) await chown(pipes, this.user.uid, this.user.gid);
    return join(pipes, String(++this.names));
  }

  /** A cleaner of temporary files may have removed it, and anybody may then have taken its name. */
  private async restore(): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    if ((await lstat(this.path)).uid !== process.getuid?.()) {
      throw new Error(`The working folder ${this.path} now belongs to another user. Restart the worker.`);
    }
    if (this.user) await chmod(this.path, 0o711);
  }
}
