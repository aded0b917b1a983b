import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { translateAll } from '@daywheel/core/messages/answers';
import { openEngine } from '@daywheel/engine/assembly';
import { connectionConfig } from '@daywheel/engine/database/connection';
import { WatchedClient } from '@daywheel/engine/database/watched-client';
import { testConnection } from '@daywheel/engine/features/connections/test-connection';
import {
  PASSWORD,
  type Postgres,
  psql,
  startPgbouncer,
  startPostgres,
} from '../apps/worker/test/support/databases';
import { makeCertificate } from '../packages/engine/test/support/certificate';
import { eventually } from '../packages/engine/test/support/engine';
import { daywheel, spawnDaywheel } from './support/command';
import { removeTemporaryFolders, temporaryFolder } from './support/folders';
import { createToken } from './support/token';

const IS_ENCRYPTED =
  "SELECT CASE WHEN ssl THEN 'tls' ELSE 'plain' END AS way FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const SECRET_KEY = 'ab'.repeat(32);

let postgres: Postgres;
let files: string;
beforeAll(async () => {
  postgres = await startPostgres();
  files = temporaryFolder({ other: makeCertificate().cert });
});
afterAll(() => postgres.close().then(removeTemporaryFolders));

async function ourWay(url: string) {
  const client = new WatchedClient(connectionConfig(url));
  try {
    await client.connect();
    return (await client.query(IS_ENCRYPTED)).rows[0].way;
  } finally {
    await client.end();
  }
}

/** Gives the ways in which the addresses connect, having checked that they are psql's. */
async function waysOf(urls: string[]) {
  const by = (connect: (url: string) => Promise<string>) =>
    Promise.all(urls.map((url) => connect(url).catch(() => 'refused')));
  const ways = await by(ourWay);
  expect(ways).toEqual(await by((url) => psql(url, IS_ENCRYPTED)));
  return ways.join(' ');
}

/** With no sslmode, and then with each. */
const inEachMode = (more = 'application_name=test', url = postgres.url) =>
  waysOf([`${url}?${more}`, ...MODES.map((mode) => `${url}?sslmode=${mode}&${more}`)]);

async function allowOnly(kind: 'host' | 'hostssl' | 'hostnossl') {
  const loadedAt = () => psql(postgres.url, 'SELECT pg_conf_load_time()');
  const before = await loadedAt();
  const rules = `local all all trust\n${kind} all all 127.0.0.1/32 scram-sha-256\n`;
  writeFileSync(join(postgres.folder, 'data/pg_hba.conf'), rules);
  await psql(postgres.url, 'SELECT pg_reload_conf()');
  await eventually(async () => expect(await loadedAt()).not.toBe(before));
}

describe('behind PgBouncer', () => {
  test('in session mode a server and a worker run a task, with the queue in PostgreSQL', async () => {
    const pooler = await startPgbouncer(postgres, 'session');
    const env = {
      DATABASE_URL: pooler.url,
      DAYWHEEL_DATA_DIR: temporaryFolder(),
      DAYWHEEL_SECRET_KEY: SECRET_KEY,
      DAYWHEEL_ADMIN_PASSWORD: PASSWORD,
      DAYWHEEL_WORKER_TOKEN: 'a token that the server is given too',
    };
    const server = spawnDaywheel(['server', '--port', '0'], { env });
    const [url] = await server.printed(/http:\S+/);
    const worker = spawnDaywheel(['worker'], { env: { ...env, DAYWHEEL_URL: url } });
    try {
      const client = { env: { DAYWHEEL_URL: url, DAYWHEEL_TOKEN: await createToken(url, PASSWORD) } };
      await daywheel(
        ['push', temporaryFolder({ 'tasks.yaml': 'tasks: {a: {shell: date}}' }), '--yes'],
        client,
      );
      await daywheel(['run', 'a'], client);
      await eventually(async () =>
        expect(await psql(pooler.url, 'SELECT state FROM instance')).toBe('succeeded'),
      );
      expect(server.output() + worker.output()).not.toMatch(/"level":("warn"|"error"|40|50)/);
    } finally {
      await Promise.all([server.stop(), worker.stop()]).then(pooler.close);
    }
  });

  test("the engine's sessions have their settings, also after a statement that is planned freely", async () => {
    const pooler = await startPgbouncer(postgres, 'session');
    const engine = await openEngine({ databaseUrl: pooler.url });
    const text = "SELECT current_setting('enable_seqscan') AS scans, current_setting('jit') AS jit";
    const seen = await engine.transact(async (tx) => [
      ...(await tx.run({ name: 'settings', text }, [])),
      ...(await tx.query(text)),
      ...(await tx.run({ name: 'settings', text }, [])),
    ]);
    await engine.close().then(pooler.close);
    expect(seen).toEqual(['off', 'on', 'off'].map((scans) => ({ scans, jit: 'off' })));
  });

  test('transaction mode is refused before any of our settings reaches another client', async () => {
    const pooler = await startPgbouncer(postgres, 'transaction');
    const refusal = await openEngine({ databaseUrl: pooler.url }).catch(String);
    const limit = await psql(pooler.url, 'SHOW idle_in_transaction_session_timeout').finally(pooler.close);
    expect([refusal, limit]).toEqual([expect.stringContaining('pool_mode = session'), '0']);
  });
});

describe('sslmode means what it does in psql', () => {
  const connectionTest = () =>
    testConnection({ ...postgres.settings, password: PASSWORD }).then((result) => translateAll(result, 'en'));

  test('on a server without TLS', async () => {
    expect(await inEachMode()).toBe('plain plain plain plain refused refused refused');
  });

  test('on a server with a certificate of its own', async () => {
    writeFileSync(join(files, 'own'), await postgres.restartWithTls());
    expect(await inEachMode()).toBe('tls plain plain tls tls refused refused');
    expect(await waysOf([postgres.url, `${postgres.url}?ssl=true`, `${postgres.url}?sslmode=required`])).toBe(
      'tls tls refused',
    );
  });

  test('with the right authority, the wrong name, and the wrong authority', async () => {
    expect(await inEachMode(`sslrootcert=${files}/own`)).toBe('tls plain plain tls tls tls tls');
    expect(await inEachMode(`sslrootcert=${files}/own`, postgres.url.replace('127.0.0.1', 'localhost'))).toBe(
      'tls plain plain tls tls tls refused',
    );
    expect(await inEachMode(`sslrootcert=${files}/other`)).toBe(
      'plain plain plain plain refused refused refused',
    );
  });

  test("in PGSSLMODE, with the authority in its usual place, for each of a process's connections", async () => {
    const home = temporaryFolder();
    mkdirSync(join(home, '.postgresql'));
    writeFileSync(join(home, '.postgresql/root.crt'), await postgres.restartWithTls());
    const env = { DATABASE_URL: postgres.url, DAYWHEEL_SECRET_KEY: SECRET_KEY, DAYWHEEL_DATA_DIR: home };
    const server = spawnDaywheel(['server', '--port', '0'], {
      env: { ...env, HOME: home, PGSSLMODE: 'verify-full' },
    });
    const ways = `SELECT bool_and(ssl) AND bool_or(query ILIKE '%bullmq%') FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)`;
    await eventually(async () => expect(await psql(postgres.url, ways)).toBe('t')).finally(() =>
      server.stop(),
    );
    const { stderr } = await daywheel(['server', '--port', '0'], {
      env: { ...env, HOME: files, PGSSLMODE: 'verify-full' },
    });
    expect(stderr).toMatch(/self.signed certificate/);
  });

  test('on a socket, where there is no TLS', async () => {
    await allowOnly('host');
    const url = `postgres:///postgres?user=etl&host=${postgres.folder}&port=${postgres.address.port}`;
    expect(await waysOf([`${url}&sslmode=require`])).toBe('plain');
  });

  test.each([
    ['hostssl', 'tls refused tls tls tls refused refused'],
    ['hostnossl', 'plain plain plain plain refused refused refused'],
  ] as const)("where only %s is let in, as does a connection's tls: prefer", async (kind, ways) => {
    await allowOnly(kind);
    expect(await inEachMode()).toBe(ways);
    expect((await connectionTest()).ok).toBe(true);
    await expect(ourWay(postgres.url.replace(PASSWORD, 'wrong'))).rejects.toThrow(/password authentication/);
  });

  test("with a client's certificate, and the failure names the certificate that is at fault", async () => {
    const { cert, key } = makeCertificate();
    for (const [name, pem] of Object.entries({ cert, key }))
      writeFileSync(join(files, name), pem, { mode: 0o600 });
    writeFileSync(join(postgres.folder, 'clients'), cert);
    await psql(postgres.url, `ALTER SYSTEM SET ssl_ca_file = '${postgres.folder}/clients'`);
    writeFileSync(
      join(postgres.folder, 'data/pg_hba.conf'),
      'hostssl all all 127.0.0.1/32 scram-sha-256 clientcert=verify-ca\n',
    );
    await postgres.restartWithTls();
    expect(await waysOf([postgres.url, `${postgres.url}?sslcert=${files}/cert&sslkey=${files}/key`])).toBe(
      'refused tls',
    );
    await expect(ourWay(postgres.url)).rejects.toThrow(/client certificate/);
    await expect(ourWay(`${postgres.url}?sslrootcert=${files}/other`)).rejects.toThrow(
      /self.signed certificate/,
    );
  });
});
