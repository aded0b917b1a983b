import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { DAY, SECOND } from '@daywheel/core/time/duration';
import { REMOVE_FOLDERS } from '../files/work-root';

/** A script in the worker's folder that ends what no signal of the watchdog's can reach: containers. */
export const CLEAN_UP_FILE = 'clean-up';

// Each line is "seconds", with "+session" or "-session" for a change, or "done". No line in time means a frozen
// worker, and the end of input a dead one, which the command in the other arguments reports.
// Only Linux lists a session's other groups, such as the one that `timeout` makes, and the sessions that it has
// started. The jobs are stopped first, so that those keep their parents. Bash 3 counts whole seconds.
const SCRIPT = `
seconds=${DAY / SECOND} watched=() is_dead=
while read -r -t "$seconds" next change || { (($? > 128)) || is_dead=1; false; }; do
  [[ $next == done ]] && break
  seconds=$next
  case $change in +*) watched[\${change#+}]=1 ;; -*) unset "watched[\${change#-}]" ;; esac
  ((BASH_VERSINFO[0] > 3)) || seconds=$((\${seconds%.*} > 0 ? \${seconds%.*} : 1))
done
sessions=\${!watched[*]}
for session in $sessions; do kill -STOP -- "-$session"; done
[[ $sessions ]] && for stat in /proc/[0-9]*/stat; do
  read -r fields < "$stat" && fields=(\${fields##*) }) && pid=\${stat//[^0-9]} &&
    parent_of[pid]=\${fields[1]} group_of[pid]=\${fields[2]} session_of[pid]=\${fields[3]}
done
is_ours() { [[ " $sessions " == *" \${session_of[$1]:-none} "* ]]; }
until [[ $known == "$sessions" ]]; do
  known=$sessions
  for pid in "\${!session_of[@]}"; do
    is_ours "\${parent_of[pid]}" && ! is_ours "$pid" && sessions+=" \${session_of[pid]}"
  done
done
for session in $sessions; do kill -KILL -- "-$session"; done
for pid in "\${!session_of[@]}"; do is_ours "$pid" && kill -KILL -- "-\${group_of[pid]}"; done
[[ -f $1/${CLEAN_UP_FILE} ]] && /bin/sh "$1/${CLEAN_UP_FILE}" 3<&-
remove() { ${REMOVE_FOLDERS}; }
remove "$1"
shift
[[ $is_dead ]] && (($#)) && exec "$@" 3<&-`;

export interface Farewell {
  /** A file descriptor that the watchdog keeps open until the worker's processes are gone. */
  held: number;
  /** Runs after that, if the worker has died. */
  command: string[];
  env: NodeJS.ProcessEnv;
}

/** A process outside Node that kills the jobs, and removes their files, when the worker can no longer do it. */
export class Watchdog {
  /** Settles when the watchdog has gone, for whatever reason. */
  readonly gone: Promise<unknown>;
  /** There is no deadline until the worker has a lease. Shells may start before that, but jobs do not. */
  private deadline = Infinity;

  private constructor(private readonly child: ChildProcessByStdio<Writable, null, null>) {
    this.gone = once(child, 'exit');
    // A write to a watchdog that has exited fails. The exit is already reported through `gone`, so the error is
    // ignored.
    child.stdin.on('error', () => {});
  }

  static async start(folder: string, { held, command, env }: Farewell): Promise<Watchdog> {
    const child = spawn('bash', ['--norc', '-c', SCRIPT, 'daywheel-watchdog', folder, ...command], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore', held],
      env: { ...env, PATH: process.env.PATH },
      cwd: '/',
    });
    await once(child, 'spawn').catch((cause: unknown) => {
      throw new KnownError(msg('worker_needs_bash'), { cause });
    });
    return new Watchdog(child as ChildProcessByStdio<Writable, null, null>);
  }

  /** `deadline` is on the clock of `performance.now`. */
  allowUntil(deadline: number): void {
    this.deadline = deadline;
    this.report();
  }

  watch(session: number): void {
    this.report(`+${session}`);
  }

  forget(session: number): void {
    this.report(`-${session}`);
  }

  async close(): Promise<void> {
    this.child.stdin.end('done\n');
    await this.gone;
  }

  private report(change = ''): void {
    const seconds = Math.min(Math.max(this.deadline - performance.now(), 1), DAY) / SECOND;
    this.child.stdin.write(`${seconds.toFixed(3)} ${change}\n`);
  }
}
