import { once } from 'node:events';
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Message, msg } from '@daywheel/core/messages/message';
import { causeOf } from '@daywheel/core/error-cause';
import { inheritedEnvironment, type TaskUser } from '../task-user';
import { Account } from './account';
import { bubblewrap } from './bubblewrap';
import { type Places, rulesFor } from './rules';
import type { Sandbox } from './sandbox';
import { seatbelt } from './seatbelt';
import { spawnConfined } from './spawn-confined';

export interface SandboxOptions {
  places: Places;
  user: TaskUser | undefined;
  /** The path of bwrap, if it is not on the PATH. */
  bubblewrap?: string;
}

function sandboxFor({ places, user, bubblewrap: program = 'bwrap' }: SandboxOptions): Sandbox {
  const confinement = process.platform === 'darwin' ? seatbelt : bubblewrap(program);
  const account = new Account(user);
  return {
    hasOwnProcesses: confinement.hasOwnProcesses,
    // The rules are made anew each time, since the account's files change while the worker runs.
    wrap: (command, own) => confinement.wrap(command, rulesFor(account, places, own), user),
  };
}

const PROBE = 'if read -r _ < "$0" || kill -0 "$1"; then echo open; else echo closed; fi 2>/dev/null';

/**
 * Returns a sandbox after testing that it hides a file and the worker's process, or else the reason why there is
 * none.
 */
export async function openSandbox(options: SandboxOptions): Promise<Sandbox | { problem: string | Message }> {
  const { places, user } = options;
  const folder = await mkdtemp(join(tmpdir(), 'daywheel-probe-'));
  try {
    const file = join(folder, 'file');
    await Promise.all([chmod(folder, 0o755), writeFile(file, 'hidden\n')]);
    const trial = sandboxFor({ ...options, places: { ...places, hidden: [...places.hidden, folder] } });
    const child = spawnConfined(['/bin/sh', '-c', PROBE, file, String(process.pid)], {
      sandbox: trial,
      user,
      env: inheritedEnvironment(user),
      folders: [],
    });
    const [answer, complaint] = await Promise.all([
      text(child.stdout!),
      text(child.stderr!),
      once(child, 'exit'),
    ]);
    if (answer === 'closed\n') return sandboxFor(options);
    return { problem: complaint.trim().split('\n').at(-1) || msg('sandbox_not_confining') };
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).syscall?.startsWith('spawn');
    return { problem: isMissing ? msg('bubblewrap_missing') : causeOf(error) };
  } finally {
    await rm(folder, { recursive: true });
  }
}
