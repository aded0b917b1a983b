import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

export const OLDEST_POSTGRES = 14;

export const isRoot = process.getuid?.() === 0;

/** Where conda-forge's programs go. Root's home is closed to the user that PostgreSQL runs as. */
export const CONDA_PREFIX = isRoot ? '/opt/daywheel/programs' : join(homedir(), '.cache/daywheel/programs');

/** Debian, Red Hat and Homebrew keep each version of PostgreSQL in a folder of its own, off the PATH. */
const VERSIONED_FOLDERS = [
  { parent: '/usr/lib/postgresql', prefix: '' },
  { parent: '/usr', prefix: 'pgsql-' },
  { parent: '/opt/homebrew/opt', prefix: 'postgresql' },
  { parent: '/usr/local/opt', prefix: 'postgresql' },
];

function searchPath(): string[] {
  const path = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return [...path, join(CONDA_PREFIX, 'bin'), '/opt/homebrew/bin', '/usr/local/bin', '/usr/sbin'];
}

/** The full path of the first of these programs that is installed. */
export function findProgram(...names: string[]): string | undefined {
  return names.flatMap((name) => searchPath().map((folder) => join(folder, name))).find(existsSync);
}

export function findRedis(): string | undefined {
  return findProgram('redis-server', 'valkey-server');
}

export interface PostgresInstallation {
  folder: string;
  version: number;
}

function describePostgres(server: string): PostgresInstallation {
  const banner = execFileSync(server, ['--version'], { encoding: 'utf8' });
  return { folder: dirname(server), version: Number(/\) (\d+)/.exec(banner)?.[1]) };
}

/** The installation of that major version, or else the newest one. */
export function findPostgres(version?: number): PostgresInstallation | undefined {
  const versioned = VERSIONED_FOLDERS.filter(({ parent }) => existsSync(parent)).flatMap(
    ({ parent, prefix }) =>
      readdirSync(parent)
        .filter((name) => name.startsWith(prefix))
        .map((name) => join(parent, name, 'bin')),
  );
  return [...versioned, ...searchPath()]
    .map((folder) => join(folder, 'postgres'))
    .filter(existsSync)
    .map(describePostgres)
    .sort((a, b) => b.version - a.version)
    .find((found) => (version === undefined ? found.version >= OLDEST_POSTGRES : found.version === version));
}
