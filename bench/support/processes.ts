import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** A process may end between being listed and being read. */
function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

const statOf = (pid: number): number[] =>
  read(pid, 'stat')
    .replace(/^.*\) /, '')
    .split(' ')
    .map(Number);

/** The process and all below it. */
export function familyOf(root: number): number[] {
  const all = readdirSync('/proc').map(Number).filter(Boolean);
  const parents = new Map(all.map((pid) => [pid, statOf(pid)[1]]));
  const family = [root];
  for (const parent of family) family.push(...all.filter((pid) => parents.get(pid) === parent));
  return family;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Proportional set size, in which shared pages count once. */
export function megabytesOf(pids: number[]): number {
  return sum(pids.map((pid) => Number(/^Pss:\s+(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0))) / 1024;
}

export function forgetPeak(pids: number[]): void {
  for (const pid of pids) writeFileSync(`/proc/${pid}/clear_refs`, '5');
}

/** The most that each has had resident since `forgetPeak`, added up. */
export function peakMegabytesOf(pids: number[]): number {
  return sum(pids.map((pid) => Number(/^VmHWM:\s+(\d+)/m.exec(read(pid, 'status'))![1]))) / 1024;
}

/** User and system time, with that of children that have ended. Linux counts it in hundredths of a second. */
export function cpuMillisecondsOf(pids: number[]): number {
  return sum(pids.flatMap((pid) => statOf(pid).slice(11, 15))) * 10;
}
