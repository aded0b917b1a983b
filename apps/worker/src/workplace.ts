import type { Environment } from '@daywheel/core/parameters/inherited';
import type { Engine } from '@daywheel/engine/engine';
import { RunFolders } from './files/run-folders';
import { WorkFolders } from './files/work-folders';
import { WorkRoot } from './files/work-root';
import { Launcher } from './process/launcher';
import { inheritedEnvironment, type TaskUser } from './process/task-user';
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
  inherited: Environment;
  versions: Versions;
  folders: WorkFolders;
  runFolders: RunFolders;
  launcher: Launcher;
  watchdog: Watchdog;
  close(): Promise<void>;
}

export async function openWorkplace(options: WorkplaceOptions): Promise<Workplace> {
  const { engine, secretKey, user, workDir } = options;
  const root = await WorkRoot.create(user, workDir);
  const watchdog = await Watchdog.start(root.path);
  const launcher = new Launcher(root, watchdog);
  const versions = new Versions(engine);
  const folders = new WorkFolders({ root, versions, spares: options.concurrency, log: engine.log });
  const runFolders = new RunFolders(engine, folders);
  const close = async (): Promise<void> => {
    runFolders.close();
    await launcher.close();
    await watchdog.close();
  };
  const inherited = inheritedEnvironment(user);
  return { engine, secretKey, inherited, versions, folders, runFolders, launcher, watchdog, close };
}
