import { join } from 'node:path';

/** A file that ships in the package. The bundle that runs this lies in dist/node. */
export function packagedPath(path: string): string {
  return join(__dirname, '../..', path);
}
