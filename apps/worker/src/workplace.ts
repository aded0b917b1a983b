import { chmod, mkdir, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Engine } from '@daywheel/engine/engine';
import { WorkFolders } from './files/work-folders';
import { Launcher } from './process/launcher';
import type { TaskUser } from './process/task-user';
import { Watchdog } from './process/watchdog';
import { Versions } from './versions';

export interface WorkplaceOptions {
  engine: Engine;
  concurrency: number;
  /** Where working folders go. With a task user it must be open to that user, so not in the data directory. */
  workDir?: string;
  secretKey: Buffer;
  user?: TaskUser;
}

/** What the attempts of one worker share. */
export interface Workplace {
  engine: Engine;
  secretKey: Buffer;
  versions: Versions;
  folders: WorkFolders;
  launcher: Launcher;
  watchdog: Watchdog;
  close(): Promise<void>;
}

export async function openWorkplace(options: WorkplaceOptions): Promise<Workplace> {
  const { engine, secretKey, user, workDir = user ? '/tmp' : tmpdir() } = options;
  await mkdir(workDir, { recursive: true });
  const root = await mkdtemp(join(resolve(workDir), 'daywheel-work-'));
  if (user) await chmod(root, 0o711);

  const watchdog = await Watchdog.start(root);
  const launcher = await Launcher.open(root, watchdog, user);
  const versions = new Versions(engine);
  const folders = new WorkFolders({ root, versions, user, spares: options.concurrency, log: engine.log });
  const close = async (): Promise<void> => {
    await launcher.close();
    await watchdog.close();
  };
  return { engine, secretKey, versions, folders, launcher, watchdog, close };
}
