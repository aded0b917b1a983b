import { setTimeout as delay } from 'node:timers/promises';
import { ProcessTable } from './process-table';

const LONGEST_PAUSE_MS = 200;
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

/**
 * Sends SIGTERM to every process of a session, and of the sessions that those have started, then SIGKILL after
 * `grace`, and waits until they are gone. It looks before it signals, while children still have their parents.
 */
export async function endSession(session: number, grace: number): Promise<void> {
  const sessions = new Set([session]);
  const warned = new Set<number>();
  const killAt = performance.now() + grace;
  for (let pause = 1; performance.now() < killAt + AFTER_KILL_MS; pause *= 2) {
    const groups = await liveGroups(sessions);
    if (groups.length === 0) return;
    for (const group of groups) {
      if (performance.now() >= killAt) signalGroup(group, 'SIGKILL');
      else if (!warned.has(group)) signalGroup(group, 'SIGTERM');
      warned.add(group);
    }
    await delay(Math.min(pause, LONGEST_PAUSE_MS));
  }
}

/** Linux also shows the groups that programs such as `timeout` make, and tells a zombie from a process. */
async function liveGroups(sessions: Set<number>): Promise<number[]> {
  if (process.platform !== 'linux') return [...sessions].filter((session) => signalGroup(session, 0));
  const members = (await ProcessTable.read()).membersOf(sessions);
  return [...new Set(members.map(({ group }) => group))];
}
