import { spawnSync } from 'node:child_process';
import {
  chownSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { type DataDirectory, makePrivateFolder } from './data-directory';
import { POSTGRES_SETTINGS } from './postgres-settings';
import { findPostgres, isRoot, OLDEST_POSTGRES, type PostgresInstallation } from './programs';
import { keepRunning, readIfPresent, type Resident, type Running } from './resident-process';

export const POSTGRES_FOLDER = 'postgres';
const CLUSTER = `${POSTGRES_FOLDER}/data`;
const PORT = 5432;
const ROLE = 'daywheel';

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): Resident['user'] {
  if (!isRoot) return undefined;
  const id = (flag: string, name: string): number =>
    parseInt(spawnSync('id', [flag, name], { encoding: 'utf8' }).stdout);
  const name = Number.isNaN(id('-u', 'postgres')) ? 'nobody' : 'postgres';
  return { uid: id('-u', name), gid: id('-g', name) };
}

/** PostgreSQL's user cannot traverse root's folders, so it reaches its own through an inherited descriptor. */
function pathForServer(folder: string): string {
  return isRoot && process.platform === 'linux' ? '/proc/self/fd/3' : folder;
}

export function hasDatabase(directory: DataDirectory): boolean {
  return existsSync(join(directory.path, CLUSTER));
}

/** One PostgreSQL server in the data directory. Its paths are relative to that. */
export interface Cluster {
  name: string;
  folder: string;
  log: string;
  /** It is a part of the socket's name too. */
  port: number;
  /** By name, the files of settings, which are written at each start. */
  files: Record<string, string>;
}

const OWN_CLUSTER: Cluster = {
  name: 'PostgreSQL',
  folder: CLUSTER,
  log: `${POSTGRES_FOLDER}/log`,
  port: PORT,
  files: { 'postgresql.conf': POSTGRES_SETTINGS },
};

export function postgresUrl(
  { socketRoot }: Pick<DataDirectory, 'socketRoot'>,
  { folder, port } = OWN_CLUSTER,
): string {
  return `postgres://${ROLE}@localhost:${port}/postgres?host=${encodeURIComponent(join(socketRoot, folder))}`;
}

/** The installation that can open this directory's database. */
export function postgresFor(directory: DataDirectory): PostgresInstallation {
  const version = Number(readIfPresent(join(directory.path, CLUSTER, 'PG_VERSION'))) || undefined;
  const found = findPostgres(version);
  if (found) return found;
  throw new Refusal(
    'not_found',
    version
      ? msg('postgres_version_missing', { path: directory.path, version })
      : msg('postgres_missing', { version: OLDEST_POSTGRES }),
  );
}

/** The cluster is created under a temporary name and then renamed, so an interrupted first start can be repeated. */
function createCluster(programs: string, cluster: string, user: Resident['user']): void {
  const draft = `${cluster}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  if (user) chownSync(draft, user.uid, user.gid);
  const descriptor = openSync(draft, 'r');
  const { status, stderr, error } = spawnSync(
    join(programs, 'initdb'),
    ['--pgdata', pathForServer(draft), '--username', ROLE, '--auth=trust', '--encoding=UTF8', '--locale=C'],
    {
      ...user,
      cwd: '/',
      env: { LC_ALL: 'C', TZ: 'UTC' },
      encoding: 'utf8',
      stdio: ['ignore', 'ignore', 'pipe', descriptor],
    },
  );
  closeSync(descriptor);
  if (status !== 0) {
    throw new Refusal('conflict', msg('initdb_failed', { cause: error?.message ?? stderr.split('\n')[0]! }));
  }
  renameSync(draft, cluster);
}

/** Runs a PostgreSQL, by default the directory's own. The caller holds the directory's lock. */
export async function startPostgres(
  directory: DataDirectory,
  { name, folder, log, port, files } = OWN_CLUSTER,
): Promise<Running> {
  const programs = postgresFor(directory).folder;
  const cluster = join(directory.path, folder);
  const socket = `.s.PGSQL.${port}`;
  const pidFile = join(cluster, 'postmaster.pid');
  const user = unprivilegedUser();
  makePrivateFolder(join(directory.path, POSTGRES_FOLDER));
  if (!existsSync(cluster)) createCluster(programs, cluster, user);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(cluster, file), text);

  return keepRunning({
    name,
    command: [join(programs, 'postgres'), '-D', pathForServer(cluster)],
    folder: cluster,
    user,
    logFile: join(directory.path, log),
    pidFile,
    socket: join(directory.socketRoot, folder, socket),
    prepare() {
      // These lock files may name a pid that has been reused. PostgreSQL still detects a running server by its shared
      // memory.
      for (const file of [pidFile, join(cluster, `${socket}.lock`)]) rmSync(file, { force: true });
    },
    passingFault: /pre-existing shared memory block/,
    isReady: () => /^ready\b/m.test(readIfPresent(pidFile)),
  });
}
