import { totalmem } from 'node:os';
import { type LiveProcess, ProcessTable, readKernelFile } from './process-table';

/** What one attempt may use. */
export interface UsageLimits {
  /** In bytes. */
  memory: number;
  /** Each thread counts, as it does for the kernel. */
  processes: number;
}

const GLANCE_EVERY_MS = 50;
const COUNT_EVERY_MS = 3000;
const DEFAULT_PROCESSES = 4096;
const KB = 1024;

const numberIn = (text: string, pattern: RegExp): number => Number(pattern.exec(text)?.[1] ?? 0);
const megabytes = (bytes: number): string => `${Math.round(bytes / KB / KB)} MB`;

/** Half of the processes that the machine, the account and the service may have. The rest are Daywheel's. */
export function processesForTasks(): number {
  const group = /^0::(.*)/m.exec(readKernelFile('/proc/self/cgroup'))?.[1] ?? '';
  const limits = [
    ...['/proc/sys/kernel/pid_max', '/proc/sys/kernel/threads-max', `/sys/fs/cgroup${group}/pids.max`].map(
      (file) => Number(readKernelFile(file)),
    ),
    numberIn(readKernelFile('/proc/self/limits'), /Max processes +(\d+)/),
  ];
  return Math.floor(Math.min(...limits.filter((limit) => limit > 0)) / 2);
}

export function usageLimits(given: Partial<UsageLimits> = {}): UsageLimits {
  return {
    memory: given.memory ?? 0.9 * Math.min(totalmem(), process.constrainedMemory() || Infinity),
    processes: given.processes ?? Math.min(DEFAULT_PROCESSES, Math.floor(processesForTasks() / 2)),
  };
}

/** Memory that no file backs, and that the kernel therefore cannot take back. */
function memoryOf(members: LiveProcess[], limit: number): number {
  const sum = (file: string, pattern: RegExp): number =>
    members
      .flatMap(({ pid }) => [...readKernelFile(`/proc/${pid}/${file}`).matchAll(pattern)])
      .reduce((bytes, [, kilobytes]) => bytes + Number(kilobytes) * KB, 0);
  const quick = sum('status', /^Rss(?:Anon|Shmem):\s+(\d+)/gm);
  // The quick figure counts a page once for each process that shares it.
  return quick <= limit ? quick : sum('smaps_rollup', /^Pss_(?:Anon|Shmem):\s+(\d+)/gm);
}

function machineUsage(): UsageLimits {
  return {
    memory: numberIn(readKernelFile('/proc/meminfo'), /^AnonPages:\s+(\d+)/m) * KB,
    processes: numberIn(readKernelFile('/proc/loadavg'), /\/(\d+)/),
  };
}

const countKillsForMemory = (): number => numberIn(readKernelFile('/proc/vmstat'), /^oom_kill (\d+)/m);

/**
 * Finds the attempts that use more than their limits, on Linux. Counting costs a read for each process, so it
 * glances often at the machine's totals, and counts when those have grown or some seconds have passed.
 */
export class UsageGuard {
  private readonly watched = new Map<number, (message: string) => void>();
  private timer: NodeJS.Timeout | undefined;
  private lowest = machineUsage();
  private countedAt = 0;
  private killsForMemory = { count: countKillsForMemory(), grewAt: 0 };

  constructor(private readonly limits: UsageLimits) {}

  /** Returns how to stop watching. */
  watch(session: number, onExcess: (message: string) => void): () => void {
    this.watched.set(session, onExcess);
    this.glanceSoon();
    return () => void this.watched.delete(session);
  }

  /** Whether the kernel has killed a process for want of memory since this moment of `performance.now`. */
  ranOutOfMemorySince(moment: number): boolean {
    const count = countKillsForMemory();
    if (count > this.killsForMemory.count) this.killsForMemory = { count, grewAt: performance.now() };
    return this.killsForMemory.grewAt > moment;
  }

  private glanceSoon(): void {
    if (this.timer || this.watched.size === 0 || process.platform !== 'linux') return;
    const glance = async (): Promise<void> => {
      if (this.isTimeToCount()) await this.count();
      this.timer = undefined;
      this.glanceSoon();
    };
    this.timer = setTimeout(() => void glance(), GLANCE_EVERY_MS).unref();
  }

  private isTimeToCount(): boolean {
    const now = machineUsage();
    const kinds = ['memory', 'processes'] as const;
    for (const kind of kinds) this.lowest[kind] = Math.min(this.lowest[kind], now[kind]);
    const hasGrown = kinds.some((kind) => now[kind] - this.lowest[kind] > this.limits[kind] / 16);
    if (!hasGrown && performance.now() < this.countedAt + COUNT_EVERY_MS) return false;
    this.lowest = now;
    this.countedAt = performance.now();
    return true;
  }

  private async count(): Promise<void> {
    this.ranOutOfMemorySince(0);
    const watched = [...this.watched];
    const table = await ProcessTable.read();
    for (const [session, onExcess] of watched) {
      // The session may have gone on to its next attempt while the table was being read.
      if (this.watched.get(session) !== onExcess) continue;
      const excess = this.excessOf(table.membersOf(new Set([session])));
      if (excess) onExcess(excess);
    }
  }

  private excessOf(members: LiveProcess[]): string | undefined {
    const { memory, processes } = this.limits;
    if (members.reduce((sum, { threads }) => sum + threads, 0) > processes)
      return `The attempt was killed for having more than ${processes} processes and threads. The worker's --task-processes sets that limit.`;
    if (memoryOf(members, memory) > memory)
      return `The attempt was killed for using more than ${megabytes(memory)} of memory. The worker's --task-memory sets that limit.`;
    return undefined;
  }
}
