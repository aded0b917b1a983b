import { execFileSync } from 'node:child_process';
import { eventually } from '../../../packages/engine/test/support/engine';
import { type RunningCommand, spawnDaywheel } from '../../support/command';
import type { Link } from './link';

/** A `daywheel server` with links of its own to the stores, or a `daywheel worker` with its own to the servers. */
export class Member {
  /** What it printed each time that it ended without being told to. */
  readonly crashes: string[] = [];
  command!: RunningCommand;

  constructor(
    private readonly args: string[],
    private readonly env: NodeJS.ProcessEnv,
    readonly links: Record<string, Link>,
  ) {}

  /** Where a server listens now, if it does. */
  get address() {
    const { process: running } = this.command;
    const port = /http:\S+:(\d+)/.exec(this.command.output())?.[1];
    return port && running.exitCode === null && running.signalCode === null
      ? { host: '127.0.0.1', port: Number(port) }
      : null;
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

  /** What is left after a full collection. Resident memory swings by 40 MB with garbage, which would hide a leak or feign one. */
  async keptMegabytes() {
    const answered = this.command.output().match(/keeps \d+ bytes/g)?.length ?? 0;
    process.kill(this.pid, 'SIGUSR2');
    const [, bytes] = await this.command.printed(new RegExp(`^(?:[^]*?keeps (\\d+) bytes){${answered + 1}}`));
    return Number((Number(bytes) / 2 ** 20).toFixed(1));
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
    // The watchdog of a worker that was killed would go on looking for a server.
    if (this.args[0] === 'worker')
      for (const signal of ['SIGCONT', 'SIGINT'] as const) this.command.process.kill(signal);
    await this.command.stop(this.args[0] === 'worker' ? 'SIGTERM' : 'SIGKILL');
    for (const link of Object.values(this.links)) link.close();
  }
}
