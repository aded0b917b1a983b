import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

const LONGEST_POLL_MS = 100;
/** After SIGKILL a process runs none of its own code, even if a dead disk keeps it listed. */
const AFTER_KILL_MS = 2000;

/** False if the group has no process left. */
export function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

/** Sends SIGTERM to every process of a session, then SIGKILL after `grace`, and waits until they are gone. */
export async function endSession(session: number, grace: number): Promise<void> {
  for (const group of liveGroups(session)) signalGroup(group, 'SIGTERM');
  const killAt = performance.now() + grace;
  for (let pause = 2; performance.now() < killAt + AFTER_KILL_MS; pause *= 2) {
    await delay(Math.min(pause, LONGEST_POLL_MS));
    const groups = liveGroups(session);
    if (groups.size === 0) return;
    if (performance.now() >= killAt) for (const group of groups) signalGroup(group, 'SIGKILL');
  }
}

/** Linux also shows the groups that programs such as `timeout` make, and tells a zombie from a process. */
function liveGroups(session: number): Set<number> {
  if (process.platform !== 'linux') return new Set(signalGroup(session, 0) ? [session] : []);
  const groups = new Set<number>();
  for (const pid of readdirSync('/proc').filter(Number)) {
    const [state, , group, itsSession] = statusOf(pid);
    if (Number(itsSession) === session && state !== 'Z') groups.add(Number(group));
  }
  return groups;
}

function statusOf(pid: string): string[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ', 4);
  } catch {
    // It ended since the folder was listed.
    return [];
  }
}
