import { existsSync } from 'node:fs';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { MINUTE } from '@daywheel/core/time/duration';
import { readKernelFile } from '../process/process-table';
import { CLEAN_UP_FILE } from '../process/watchdog';
import type { ContainerEngine } from './engine';
import { outputOf } from './engine-command';
import { posixQuote } from '../process/job-line';

/** Shell code that kills and removes the containers with this label, and fails if it could not. */
function removal({ program, removeOptions, env }: ContainerEngine, label: string): string {
  const variables = Object.entries(env).map(([name, value]) => posixQuote(`${name}=${value}`));
  const list = `ids=$(${program} ps --all --quiet --filter ${posixQuote(`label=${label}`)})`;
  const remove = [program, 'rm --force --volumes', ...removeOptions, '$ids'].join(' ');
  return `export ${variables.join(' ')}\n${list} && { [ -z "$ids" ] || ${remove}; }\n`;
}

const runShell = (code: string): Promise<string> => outputOf('/bin/sh', ['-c', code], { timeout: MINUTE });

export async function removeContainers(engine: ContainerEngine, label: string): Promise<void> {
  await runShell(removal(engine, label));
}

/** Tells a live process from an earlier one with the same id, by its start time where the system shows that. */
function identityOf(pid: number): string | null {
  try {
    process.kill(pid, 0);
  } catch {
    return null;
  }
  const fields = readKernelFile(`/proc/${pid}/stat`).split(') ').at(-1)!.split(' ');
  return fields[0] === 'Z' ? null : `# ${pid} ${fields[19] ?? ''}\n`;
}

/** Leaves a script in the worker's folder, for its watchdog or the next worker to remove its containers with. */
export async function leaveCleanUp(folder: string, engine: ContainerEngine, label: string): Promise<void> {
  const script = identityOf(process.pid)! + removal(engine, label);
  const file = join(folder, CLEAN_UP_FILE);
  if (!existsSync(file)) await writeFile(file, script, { mode: 0o600 });
}

/** Removes the containers of the workers beside this one's folder that died together with their watchdogs. */
export async function cleanUpAfterDeadWorkers(folder: string): Promise<void> {
  const parent = dirname(folder);
  // The other folders there belong to projects, whose tasks can write any script into them.
  for (const name of (await readdir(parent)).filter((each) => each.startsWith('worker-'))) {
    const file = join(parent, name, CLEAN_UP_FILE);
    const script = await readFile(file, 'utf8').catch(() => '');
    const [owner, pid] = /^# (\d+) .*\n/.exec(script) ?? [];
    if (!owner || identityOf(Number(pid)) === owner) continue;
    await runShell(script);
    await rm(file, { force: true });
  }
}
