import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { DAY, SECOND } from '@daywheel/core/time/duration';

// Each line is "seconds session...". No line in time means a frozen worker, and the end of input a dead one.
// Only Linux lists a session's other groups, such as the one that `timeout` makes. Bash 3 counts whole seconds.
const SCRIPT = `
seconds=${DAY / SECOND} sessions=
while read -r -t "$seconds" -a line; do
  seconds=\${line[0]} sessions=\${line[*]:1}
  ((BASH_VERSINFO[0] > 3)) || seconds=$((\${seconds%.*} > 0 ? \${seconds%.*} : 1))
done
for session in $sessions; do kill -KILL -- "-$session"; done
[[ $sessions ]] && for stat in /proc/[0-9]*/stat; do
  read -r fields < "$stat" && fields=(\${fields##*) }) &&
    [[ " $sessions " == *" \${fields[3]} "* ]] && kill -KILL -- "-\${fields[2]}"
done
rm -rf -- "$1"`;

/** A process outside Node that kills the jobs, and removes their files, when the worker can no longer do it. */
export class Watchdog {
  /** Settles when the watchdog has gone, for whatever reason. */
  readonly gone: Promise<unknown>;
  private readonly sessions = new Set<number>();
  /** None until the worker has a lease: slots may start before that, but no job does. */
  private deadline = Infinity;

  private constructor(private readonly child: ChildProcessByStdio<Writable, null, null>) {
    this.gone = once(child, 'exit');
    // Its exit is the news; a write that comes too late adds nothing.
    child.stdin.on('error', () => {});
  }

  static async start(folder: string): Promise<Watchdog> {
    const child = spawn('bash', ['--norc', '-c', SCRIPT, 'daywheel-watchdog', folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      env: { PATH: process.env.PATH },
      cwd: '/',
    });
    await once(child, 'spawn').catch((cause: unknown) => {
      throw new Error('A worker needs bash, which could not be started.', { cause });
    });
    return new Watchdog(child);
  }

  /** `deadline` is on the clock of `performance.now`. */
  allowUntil(deadline: number): void {
    this.deadline = deadline;
    this.report();
  }

  watch(session: number): void {
    this.sessions.add(session);
    this.report();
  }

  forget(session: number): void {
    this.sessions.delete(session);
    this.report();
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await this.gone;
  }

  private report(): void {
    const seconds = Math.min(Math.max(this.deadline - performance.now(), 1), DAY) / SECOND;
    this.child.stdin.write(`${[seconds.toFixed(3), ...this.sessions].join(' ')}\n`);
  }
}
