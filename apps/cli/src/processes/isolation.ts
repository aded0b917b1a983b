import { dirname, join } from 'node:path';
import type { IsolationOptions } from '@daywheel/worker/isolation/decide';
import { type DataDirectory, DEMO_FOLDER } from '../launcher/data-directory';
import { findProgram } from '../launcher/programs';
import type { Flags } from '../setting';
import { defaultDataDir, settings, type WorkerSettings } from '../settings';
import { packagedPath } from './packaged-path';

/** The paths that a worker must hide from its tasks. `directory` is that of the `daywheel start` which it joins. */
export function isolationOptions(
  flags: Flags,
  chosen: WorkerSettings,
  directory?: DataDirectory,
): IsolationOptions {
  return {
    ...chosen,
    privateWorkDir: directory && join(directory.path, 'work'),
    places: {
      hidden: [settings.dataDir.read(flags), defaultDataDir()],
      programs: [packagedPath('.'), dirname(process.argv[1]!)],
      shared: directory ? [join(directory.path, DEMO_FOLDER)] : [],
    },
    bubblewrap: findProgram('bwrap'),
  };
}
