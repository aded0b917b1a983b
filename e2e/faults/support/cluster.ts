import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { ApiClient } from '@daywheel/core/api/client';
import pg from 'pg';
import { eventually } from '../../../packages/engine/test/support/engine';
import { createToken } from '../../support/token';
import { Ledger } from './ledger';
import { Link } from './link';
import { Member } from './member';
import { startStores, type Stores } from './stores';

export { eventually };

/** Where every cluster's clock starts. */
const FIRST_NOON = '2030-03-01T12:00Z';

export const times = <T>(count: number, make: (n: number) => T) =>
  Array.from({ length: count }, (_, n) => make(n));

export interface ClusterOptions {
  storesFolder?: string;
  /** `DAYWHEEL_WORKER_LEASE`, for a test that waits it out. */
  lease?: string;
}

/** Real servers and workers, with default settings, on stores of their own. */
export class Cluster {
  readonly servers: Member[] = [];
  readonly workers: Member[] = [];
  readonly ledger: Ledger;
  readonly database: pg.Pool;
  private readonly env;
  private readonly password = randomBytes(12).toString('hex');
  private token!: string;

  private constructor(
    readonly folder: string,
    readonly stores: Stores,
  ) {
    this.ledger = new Ledger(folder);
    this.database = new pg.Pool({ connectionString: stores.databaseUrl }).on('error', () => {});
    this.env = {
      NODE_OPTIONS: ['shifted-clock.cjs', 'kept-memory.cjs']
        .map((file) => `--require ${JSON.stringify(join(__dirname, file))}`)
        .join(' '),
      CLOCK_SHIFT_FILE: join(folder, 'clock'),
      TZ: 'UTC',
      // Tasks inherit it, which lets `processes` find all that this cluster has started.
      PATH: `${process.env.PATH}:${folder}/mark`,
    };
  }

  /** The servers start together, on an empty database. */
  static async start(servers: number, { storesFolder, lease }: ClusterOptions = {}) {
    // Not TMPDIR, which may be too long for a socket's path.
    const folder = mkdtempSync('/tmp/daywheel-faults-');
    chmodSync(folder, 0o711);
    const cluster = new Cluster(folder, await startStores(storesFolder ?? folder));
    await cluster.setClock(FIRST_NOON);
    const env = { DAYWHEEL_SECRET_KEY: randomBytes(32).toString('hex'), DAYWHEEL_WORKER_LEASE: lease };
    const [first] = await Promise.all(times(servers, () => cluster.addServer(env)));
    cluster.token = await createToken(first.url, cluster.password);
    return cluster;
  }

  get members() {
    return [...this.servers, ...this.workers];
  }

  async addWorker(pool = 'default', concurrency = 16) {
    const { token } = await this.api().call('POST /worker-tokens', { body: { pool } });
    const links = this.servers.map((server) => new Link(() => server.address));
    const env = {
      ...this.env,
      DAYWHEEL_URL: (await Promise.all(links.map((link) => link.url()))).join(),
      DAYWHEEL_WORKER_TOKEN: token,
      DAYWHEEL_WORK_DIR: this.newFolder(),
    };
    const worker = new Member(
      ['worker', '--concurrency', String(concurrency)],
      env,
      Object.fromEntries(links.entries()),
    );
    this.workers.push(worker);
    return worker.start();
  }

  /** Stops each server and starts it again, one after another. */
  async restartServers() {
    for (const server of this.servers) {
      expect((await server.command.stop()).status).toBe(0);
      await server.start();
    }
  }

  leader() {
    return eventually(() => {
      const leaders = this.servers.filter((server) => server.isLeader);
      expect(leaders.length).toBe(1);
      return leaders[0];
    });
  }

  async setClock(time: string) {
    const file = this.env.CLOCK_SHIFT_FILE;
    writeFileSync(`${file}.new`, String(Date.parse(time) - Date.now()));
    renameSync(`${file}.new`, file);
    // The processes keep what they read for this long.
    await delay(25);
  }

  api(server = this.servers[0]) {
    return new ApiClient({ baseUrl: server.url, token: this.token, transport: fetch });
  }

  /** Publishes tasks, which by default only write to the ledger. */
  push(tasks: Record<string, object>, server?: Member) {
    const filled = Object.entries(tasks).map(([name, task]) => [
      name,
      'external' in task ? task : { shell: this.ledger.script(), ...task },
    ]);
    const content = Buffer.from(JSON.stringify({ tasks: Object.fromEntries(filled) })).toString('base64');
    return this.api(server).call('POST /projects/:project/push', {
      params: { project: 'default' },
      body: { files: [{ path: 'tasks.yaml', content, executable: false }] },
    });
  }

  run(task: string, server?: Member) {
    return this.api(server).call('POST /projects/:project/tasks/:task/run', {
      params: { project: 'default', task },
    });
  }

  async query(sql: string, params: unknown[] = []) {
    return (await this.database.query(sql, params)).rows;
  }

  /** The log of each instance, as a user would download it. */
  async logs(): Promise<string[]> {
    const instances = await this.query('SELECT id::int FROM instance ORDER BY id');
    const download = async ({ id }) =>
      (await this.api().open('GET /instances/:instanceId/log', { params: { instanceId: id } })).text();
    return Promise.all(instances.map(download));
  }

  /** How many instances of these tasks there are, by `state [reason] attempts`. */
  async tally(tasks = /./) {
    const rows = await this.query(
      `SELECT concat_ws(' ', i.state, reason, attempts) AS key, count(*)::int
       FROM instance i JOIN task t ON t.id = task_id WHERE t.name ~ $1 GROUP BY 1`,
      [tasks.source],
    );
    return Object.fromEntries(rows.map(({ key, count }) => [key, count]));
  }

  expectTally(tasks: RegExp, expected: Record<string, number>, limit?: number) {
    return eventually(async () => expect(await this.tally(tasks)).toEqual(expected), limit);
  }

  /** Waits until the ledger shows this many starts. */
  expectStarts(tasks: RegExp, count: number, limit?: number) {
    return eventually(() => expect(this.ledger.instances('start', tasks).length).toBe(count), limit);
  }

  /** The processes of this cluster that are alive, servers and workers included. */
  processes() {
    return execFileSync('ps', ['axeww', '-o', 'pid=,command='], { encoding: 'utf8', maxBuffer: Infinity })
      .split('\n')
      .filter((line) => line.includes(`${this.folder}/mark`))
      .map((line) => line.slice(0, 100));
  }

  async close() {
    await Promise.all(this.workers.map((worker) => worker.close()));
    await Promise.all([...this.servers.map((server) => server.close()), this.database.end()]);
    await this.stores.stop();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  private newFolder() {
    const folder = join(this.folder, String(this.members.length));
    mkdirSync(folder);
    return folder;
  }

  private addServer(settings: NodeJS.ProcessEnv) {
    const folder = this.newFolder();
    const { postgres, redis } = this.stores.sockets;
    const links = {
      postgres: new Link(() => ({ path: postgres }), join(folder, '.s.PGSQL.5432')),
      redis: new Link(() => ({ path: redis }), join(folder, 'redis')),
    };
    const env = {
      ...this.env,
      ...settings,
      DAYWHEEL_ADMIN_PASSWORD: this.password,
      DATABASE_URL: `postgres://daywheel@localhost:5432/postgres?host=${encodeURIComponent(folder)}`,
      REDIS_URL: join(folder, 'redis'),
    };
    const server = new Member(['server', '--port', '0'], env, links);
    this.servers.push(server);
    return server.start();
  }
}

export async function withCluster(
  servers: number,
  use: (cluster: Cluster) => Promise<void>,
  options?: ClusterOptions,
) {
  const cluster = await Cluster.start(servers, options);
  try {
    await use(cluster);
    expect(cluster.members.flatMap((member) => member.crashes)).toEqual([]);
  } finally {
    await cluster.close();
  }
}

/** `count` tasks alike, named from the prefix. */
export const many = (prefix: string, count: number, task: object) =>
  Object.fromEntries(times(count, (n) => [`${prefix}${n}`, task]));

/** A schedule with one slot, on this day of March. */
export const onceOn = (day: number, time = '01:00') => {
  const date = `2030-03-${String(day).padStart(2, '0')}`;
  return { daily: time, start: date, end: date };
};
