import { statfsSync } from 'node:fs';
import { totalmem } from 'node:os';
import { type Message, msg } from '@daywheel/core/messages/message';
import { inTurns } from '../files/turns';
import { type LiveProcess, ProcessTable, readKernelFile } from './process-table';

/** What one attempt may use. */
export interface UsageLimits {
  /** In bytes. */
  memory: number;
  /** Each thread counts, as it does for the kernel. */
  processes: number;
}

interface Watch {
  onExcess: (message: Message) => void;
  /** What the project's earlier attempts left in the sandbox's /dev/shm. */
  sharedBefore: number;
}

const GLANCE_EVERY_MS = 50;
const COUNT_EVERY_MS = 3000;
const DEFAULT_PROCESSES = 4096;
const KB = 1024;
const LARGEST_PAGE = 64 * KB;

const numberIn = (text: string, pattern: RegExp): number => Number(pattern.exec(text)?.[1] ?? 0);
const bytesOf = (text: string, field: string): number =>
  numberIn(text, new RegExp(String.raw`^${field}:\s+(\d+)`, 'm')) * KB;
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

/** The bytes in the /dev/shm of this session's sandbox, which are memory although no process holds them. */
function sharedFilesOf(session: number): number {
  try {
    const { blocks, bfree, bsize } = statfsSync(`/proc/${session}/root/dev/shm`);
    return (blocks - bfree) * bsize;
  } catch {
    // The sandbox has just ended.
    return 0;
  }
}

/** Memory that no disk backs, and that the kernel therefore cannot take back. */
function memoryOf(members: LiveProcess[], sharedFiles: number, limit: number): number {
  const total = (file: string, prefix: string): number => {
    const texts = members.map(({ pid }) => readKernelFile(`/proc/${pid}/${file}`));
    const sum = (kind: string): number =>
      texts.reduce((bytes, text) => bytes + bytesOf(text, prefix + kind), 0);
    // A file in /dev/shm that a process has mapped is in both figures.
    return sum('Anon') + Math.max(sum('Shmem'), sharedFiles);
  };
  const quick = total('status', 'Rss');
  // The quick figure counts a page once for each process that shares it.
  return quick <= limit ? quick : total('smaps_rollup', 'Pss_');
}

function machineUsage(): UsageLimits {
  const memory = readKernelFile('/proc/meminfo');
  return {
    memory: bytesOf(memory, 'AnonPages') + bytesOf(memory, 'Shmem'),
    processes: numberIn(readKernelFile('/proc/loadavg'), /\/(\d+)/),
  };
}

const countKillsForMemory = (): number => numberIn(readKernelFile('/proc/vmstat'), /^oom_kill (\d+)/m);

/**
 * Finds the attempts that use more than their limits, on Linux. Counting costs a read for each process, so it
 * glances often at the machine's totals, and counts when those have grown or some seconds have passed.
 */
export class UsageGuard {
  private readonly watched = new Map<number, Watch>();
  private timer: NodeJS.Timeout | undefined;
  private lowest = machineUsage();
  private countedAt = 0;
  private killsForMemory = { count: countKillsForMemory(), grewAt: 0 };

  constructor(
    private readonly limits: UsageLimits,
    private readonly isInSandboxes: boolean,
  ) {}

  /** Returns how to stop watching. */
  watch(session: number, onExcess: Watch['onExcess']): () => void {
    this.watched.set(session, { onExcess, sharedBefore: this.sharedFilesOf(session) });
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
    await inTurns('worker', watched, ([session, watch]) => {
      // The session may have gone on to its next attempt while the table was being read.
      if (this.watched.get(session) !== watch) return;
      const sharedFiles = this.sharedFilesOf(session) - watch.sharedBefore;
      const excess = this.excessOf(table.membersOf(new Set([session])), sharedFiles);
      if (excess) watch.onExcess(excess);
    });
  }

  /** Without a sandbox, /dev/shm is the machine's, and what is there may be anybody's. */
  private sharedFilesOf(session: number): number {
    return this.isInSandboxes ? sharedFilesOf(session) : 0;
  }

  private excessOf(members: LiveProcess[], sharedFiles: number): Message | undefined {
    const { memory, processes } = this.limits;
    if (members.reduce((sum, { threads }) => sum + threads, 0) > processes)
      return msg('killed_for_processes', { limit: processes });
    const atMost = members.reduce((sum, { pages }) => sum + pages * LARGEST_PAGE, sharedFiles);
    if (atMost > memory && memoryOf(members, sharedFiles, memory) > memory)
      return msg('killed_for_memory', { limit: megabytes(memory) });
    return undefined;
  }
}
