import { KILL_GRACE } from '@daywheel/core/limits';
import { checkedName, posixQuote } from '../process/job-line';

interface Program {
  command: string[];
  env: Record<string, string>;
  cwd: string;
}

/** What the entry script has said on its standard error. */
export interface Report {
  hasStarted: boolean;
  /** Missing if the script did not reach its end. */
  status?: number;
  ranOutOfMemory: boolean;
  ranOutOfProcesses: boolean;
}

/** What to send after the script for the task to get SIGTERM. */
export const TERMINATE = '\n';

const TICK_MS = 100;
/** Time for a `tee` behind the task to write its last lines. */
const LINGER_MS = 200;
/** The kernel's counts of kills for memory and of refused forks, under cgroup v2 and v1. */
const COUNTERS = ['memory.events', 'pids.events', 'memory/memory.oom_control', 'pids/pids.events'];

/**
 * What a container's first process, /bin/sh, reads from its standard input. Secrets come this way, so they are on no
 * command line and in none of the engine's records. The input then stays open, and its end kills the task: a
 * container does not outlive a worker that dies, or the engine's command that the watchdog kills.
 * Signalling -1 is safe only in a process namespace of its own, hence the first test.
 */
export function entryScript({ command, env, cwd }: Program, mostProcesses: number): string {
  // `command` keeps a name that this shell treats as read-only from ending it.
  const exports = Object.entries(env).map(
    ([name, value]) => `command export ${checkedName(name)}=${posixQuote(value)}`,
  );
  return `{
[ $$ = 1 ] || exit
exec 3<&0 4>&2 </dev/null 2>/dev/null
ulimit -u ${mostProcesses} || ulimit -p ${mostProcesses}
_daywheel_ticks=${LINGER_MS / TICK_MS}
trap _daywheel_ticks=${KILL_GRACE / TICK_MS} TERM
trap : HUP INT
(trap '' HUP INT TERM; while read -r _ <&3; do kill -TERM 1; kill -TERM -1; done; kill -KILL -1) &
echo daywheel-started >&4
(
exec 2>&1 3<&- 4>&-
cd ${posixQuote(cwd)} || exit
unset OLDPWD
${exports.join('\n')}
exec ${command.map(posixQuote).join(' ')}
)
status=$?
for file in ${COUNTERS.join(' ')}; do
  while read -r name count; do
    case $file:$name in memory*:oom_kill | pids*:max) [ "$count" = 0 ] || echo "daywheel-$name" >&4 ;; esac
  done <"/sys/fs/cgroup/$file"
done
kill -KILL $!; wait $!
while kill -0 -1 && [ $((_daywheel_ticks -= 1)) -ge 0 ]; do sleep ${TICK_MS / 1000}; done
kill -0 -1 && printf '\\n[daywheel] The script left processes running; they were stopped.\\n'
echo "daywheel-ended $status" >&4
exit $status
}
`;
}

export function readReport(text: string): Report {
  const status = /^daywheel-ended (\d+)$/m.exec(text)?.[1];
  return {
    hasStarted: text.includes('daywheel-started'),
    status: status === undefined ? undefined : Number(status),
    ranOutOfMemory: text.includes('daywheel-oom_kill'),
    ranOutOfProcesses: text.includes('daywheel-max'),
  };
}
