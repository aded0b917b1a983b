import type { Engine } from '@daywheel/engine/runtime/engine';
import { Containers } from './containers/containers';
import type { FoundEngine } from './containers/find-engine';
import { RunFolders } from './files/run-folders';
import { WorkFolders } from './files/work-folders';
import { WorkRoot } from './files/work-root';
import type { Isolation } from './isolation/decide';
import { Launcher } from './process/launcher';
import { usageLimits, type UsageLimits } from './process/usage-guard';
import { Watchdog } from './process/watchdog';
import { Versions } from './versions';

export interface WorkerContextOptions {
  engine: Engine;
  concurrency: number;
  secretKey: Buffer;
  limits?: Partial<UsageLimits>;
}

/** What the attempts of one worker share. */
export interface WorkerContext {
  engine: Engine;
  secretKey: Buffer;
  versions: Versions;
  folders: WorkFolders;
  runFolders: RunFolders;
  launcher: Launcher;
  containers: Containers;
  watchdog: Watchdog;
  close(): Promise<void>;
}

export async function openWorkerContext(
  options: WorkerContextOptions,
  { user, sandbox, workParent }: Isolation,
  found: FoundEngine,
): Promise<WorkerContext> {
  const { engine, secretKey } = options;
  const { installation, log } = engine;
  const root = await WorkRoot.create({ parent: workParent, installation, user, isOpenToUser: !sandbox, log });
  const watchdog = await Watchdog.start(root.path);
  const limits = usageLimits(options.limits);
  const launcher = new Launcher({ root, watchdog, sandbox, limits });
  const containers = await Containers.open({ found, root, watchdog, limits, log });
  const versions = new Versions(engine);
  const folders = new WorkFolders({ root, versions, spares: options.concurrency });
  const runFolders = new RunFolders(engine, folders);
  const close = async (): Promise<void> => {
    runFolders.close();
    await launcher.close();
    await watchdog.close();
  };
  return { engine, secretKey, versions, folders, runFolders, launcher, containers, watchdog, close };
}
