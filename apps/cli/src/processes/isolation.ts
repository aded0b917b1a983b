import { dirname, join } from 'node:path';
import { exposureOf } from '@daywheel/engine/runtime/store-exposure';
import type { IsolationOptions } from '@daywheel/worker/isolation/decide';
import { type DataDirectory, DEMO_FOLDER } from '../launcher/data-directory';
import { findProgram } from '../launcher/programs';
import type { WorkerSettings } from '../settings';
import type { StoreUrls } from '../launcher/stores';
import type { Flags } from '../setting';
import { defaultDataDir, settings } from '../settings';
import { packagedPath } from './packaged-path';

/** The paths and stores that a worker must hide from its tasks. `directory` is the data directory, on one machine. */
export async function isolationOptions(
  flags: Flags,
  chosen: WorkerSettings,
  urls: StoreUrls,
  directory?: DataDirectory,
): Promise<IsolationOptions> {
  const linkHolder =
    directory && directory.socketRoot !== directory.path ? [dirname(directory.socketRoot)] : [];
  return {
    ...chosen,
    privateWorkDir: directory && join(directory.path, 'work'),
    places: {
      hidden: [settings.dataDir.read(flags), defaultDataDir(), ...linkHolder],
      programs: [packagedPath('.'), dirname(process.argv[1]!)],
      shared: directory ? [join(directory.path, DEMO_FOLDER)] : [],
    },
    stores: chosen.isolation === 'none' ? undefined : await exposureOf(urls),
    bubblewrap: findProgram('bwrap'),
  };
}
