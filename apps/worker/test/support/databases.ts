import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { makeCertificate } from '../../../../packages/engine/test/support/certificate';
import { findPostgres, findProgram, findRedis, isRoot } from '../../../cli/src/launcher/programs';
import { findTaskUser } from '../../src/task-user';
import { closedPort } from './http-server';
import { eventually } from './rig';

export const PASSWORD = 'warehouse-password';

/** A private server on a loopback port that wants a password. Most kinds will not run as root. */
export async function startServer(
  /** Writes its files, and gives the command that installs it, if there is one. */
  prepare: (folder: string) => string[],
  command: (folder: string, port: number, tls: boolean) => string[],
  ready: RegExp,
  stopSignal: NodeJS.Signals,
  startLimit?: number,
) {
  const folder = mkdtempSync('/tmp/daywheel-database-');
  const user = isRoot ? await findTaskUser('nobody') : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = {
    uid: user?.uid,
    gid: user?.gid,
    cwd: folder,
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
  };
  const [installer, ...installerArgs] = prepare(folder);
  if (installer) await promisify(execFile)(installer, installerArgs, options);
  const port = await closedPort();

  async function start(tls = false) {
    const [program, ...args] = command(folder, port, tls);
    const child = spawn(program, args, options);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    await eventually(() => expect(output).toMatch(ready), startLimit);
    return child;
  }
  let server = await start();
  const stop = async () => {
    server.kill(stopSignal);
    await once(server, 'exit');
  };
  return {
    folder,
    address: { host: '127.0.0.1', port, user: 'etl', tls: 'prefer' as const },
    async restart(whileDown: () => Promise<unknown>) {
      await stop();
      await whileDown().finally(async () => (server = await start()));
    },
    /** Gives the certificate. */
    async restartWithTls() {
      const certificate = makeCertificate();
      for (const [name, pem] of Object.entries(certificate)) {
        writeFileSync(join(folder, name), pem, { mode: 0o600 });
        if (user) chownSync(join(folder, name), user.uid, user.gid);
      }
      await stop();
      server = await start(true);
      return certificate.cert;
    },
    close: () => stop().then(() => rmSync(folder, { recursive: true })),
  };
}

export async function startPostgres() {
  const programs = findPostgres()!.folder;
  const server = await startServer(
    (folder) => {
      writeFileSync(join(folder, 'password'), PASSWORD);
      const args = '-D data -U etl --auth=scram-sha-256 --pwfile=password --encoding=UTF8 --no-sync';
      return [join(programs, 'initdb'), ...args.split(' ')];
    },
    (folder, port, tls) => [
      join(programs, 'postgres'),
      ...`-D data -h 127.0.0.1 -p ${port} -k ${folder} -F`.split(' '),
      ...(tls ? ['-l', `--ssl-cert-file=${folder}/cert`, `--ssl-key-file=${folder}/key`] : []),
    ],
    /ready to accept connections/,
    'SIGINT',
  );
  return asPostgres(server);
}

function asPostgres(server: Awaited<ReturnType<typeof startServer>>) {
  return {
    ...server,
    settings: { type: 'postgres' as const, ...server.address, database: 'postgres' },
    url: `postgres://etl:${PASSWORD}@127.0.0.1:${server.address.port}/postgres`,
  };
}

export type Postgres = ReturnType<typeof asPostgres>;

/** What psql prints for this SQL. It reads none of the developer's own settings. */
export async function psql(url: string, sql: string, env: NodeJS.ProcessEnv = {}) {
  const args = ['--no-psqlrc', '--no-password', '-Atq', '-c', sql, url];
  const options = { env: { HOME: '/nonexistent', ...env } };
  return (await promisify(execFile)(join(findPostgres()!.folder, 'psql'), args, options)).stdout.trim();
}

/** In transaction mode it has one session, so each client gets what the last one left. */
export async function startPgbouncer(postgres: Postgres, mode: 'session' | 'transaction') {
  const server = await startServer(
    (folder) => {
      writeFileSync(join(folder, 'users'), `"etl" "${PASSWORD}"\n`);
      return [];
    },
    (folder, port) => {
      const settings = `[databases]\n* = host=127.0.0.1 port=${postgres.address.port}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =
auth_type = scram-sha-256\nauth_file = users
pool_mode = ${mode}\ndefault_pool_size = ${mode === 'session' ? 60 : 1}\n`;
      writeFileSync(join(folder, 'pgbouncer.ini'), settings);
      return [findProgram('pgbouncer')!, 'pgbouncer.ini'];
    },
    /process up/,
    'SIGKILL',
  );
  return asPostgres(server);
}

export async function startRedis() {
  const server = await startServer(
    () => [],
    (_, port) => [findRedis()!, ...`--bind 127.0.0.1 --port ${port} --requirepass ${PASSWORD}`.split(' ')],
    /ready to accept connections/i,
    'SIGKILL',
  );
  return {
    ...server,
    urlWith: (password: string) => `redis://:${password}@127.0.0.1:${server.address.port}`,
  };
}

export async function startMariadb() {
  const program = findProgram('mariadbd')!;
  const installer =
    findProgram('mariadb-install-db') ?? join(dirname(program), '../scripts/mariadb-install-db');
  const small = (folder: string) => [
    '--no-defaults',
    `--datadir=${folder}/data`,
    '--innodb-log-file-size=4M',
  ];
  const server = await startServer(
    (folder) => {
      const setUp = `CREATE DATABASE dw;\nGRANT ALL ON dw.* TO etl@'127.0.0.1' IDENTIFIED BY '${PASSWORD}';\n`;
      writeFileSync(join(folder, 'set-up.sql'), setUp);
      return [installer, ...small(folder), '--skip-test-db'];
    },
    (folder, port, tls) => [
      program,
      ...small(folder),
      ...`--bind-address=127.0.0.1 --port=${port} --skip-name-resolve`.split(' '),
      ...(tls ? [`--ssl-cert=${folder}/cert`, `--ssl-key=${folder}/key`] : ['--skip-ssl']),
      `--socket=${folder}/socket`,
      `--init-file=${folder}/set-up.sql`,
    ],
    /ready for connections/,
    'SIGKILL',
  );
  return { ...server, settings: { type: 'mysql' as const, ...server.address, database: 'dw' } };
}
