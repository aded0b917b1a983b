import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../../../packages/engine/test/support/engine';
import { type RunningCommand, spawnDaywheel } from '../../support/command';
import { Link } from './link';

export interface Sockets {
  postgres: string;
  redis: string;
}

/** A `daywheel server` or `daywheel worker`, with links of its own to the stores. */
export class Member {
  readonly links: Record<keyof Sockets, Link>;
  /** What it printed each time that it ended without being told to. */
  readonly crashes: string[] = [];
  command!: RunningCommand;
  private readonly env: NodeJS.ProcessEnv;

  constructor(
    folder: string,
    sockets: Sockets,
    private readonly args: string[],
    env: NodeJS.ProcessEnv,
  ) {
    mkdirSync(folder);
    this.links = {
      postgres: new Link(join(folder, '.s.PGSQL.5432'), sockets.postgres),
      redis: new Link(join(folder, 'redis'), sockets.redis),
    };
    this.env = {
      DATABASE_URL: `postgres://daywheel@localhost:5432/postgres?host=${encodeURIComponent(folder)}`,
      REDIS_URL: join(folder, 'redis'),
      DAYWHEEL_WORK_DIR: folder,
      ...env,
    };
  }

  get pid() {
    return this.command.process.pid!;
  }

  get url() {
    return /http:\S+/.exec(this.command.output())![0];
  }

  get isLeader() {
    return [...this.command.output().matchAll(/"leading":(\w+)/g)].at(-1)?.[1] === 'true';
  }

  get megabytes() {
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(this.pid)], { encoding: 'utf8' })) / 1024;
  }

  /** Tries again while the database is away, as a service manager would. */
  async start() {
    const command = await eventually(async () => {
      this.command = spawnDaywheel(this.args, { env: this.env });
      await this.command.printed(/is ready[^]*(http:|Pool)/);
      return this.command;
    }, 60_000);
    void command.ended.then(() => command.process.killed || this.crashes.push(command.output()));
    return this;
  }

  kill() {
    return this.command.stop('SIGKILL');
  }

  freeze() {
    process.kill(this.pid, 'SIGSTOP');
  }

  thaw() {
    process.kill(this.pid, 'SIGCONT');
  }

  cut() {
    for (const link of Object.values(this.links)) link.cut();
  }

  mend() {
    for (const link of Object.values(this.links)) link.mend();
  }

  async close() {
    await this.kill();
    for (const link of Object.values(this.links)) link.close();
  }
}
