import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { groupBy } from '@daywheel/core/group-by';
import { inTurns } from '../files/turns';

const LOOK_AFTER_MS = 10;

export interface LiveProcess {
  pid: number;
  parent: number;
  group: number;
  session: number;
  threads: number;
  /** All the pages that it has in memory, those of files too. */
  pages: number;
}

/** Linux's processes, without zombies. */
export class ProcessTable {
  private static next: Promise<ProcessTable> | undefined;
  private static last: Promise<ProcessTable> | undefined;
  private readonly bySession: Map<number, LiveProcess[]>;
  private readonly byParent: Map<number, LiveProcess[]>;

  private constructor(all: LiveProcess[]) {
    const index = (key: 'session' | 'parent'): Map<number, LiveProcess[]> =>
      new Map(groupBy(all, (live) => live[key]).map((group) => [group[0][key], group]));
    this.bySession = index('session');
    this.byParent = index('parent');
  }

  /** Those who ask together share one listing, which reads a file for each of the machine's processes. */
  static read(): Promise<ProcessTable> {
    return (this.next ??= Promise.allSettled([delay(LOOK_AFTER_MS), this.last]).then(() => {
      this.next = undefined;
      return (this.last = this.list());
    }));
  }

  private static async list(): Promise<ProcessTable> {
    const all: LiveProcess[] = [];
    await inTurns('worker', readdirSync('/proc').filter(Number), (pid) => all.push(...describe(pid)));
    return new ProcessTable(all);
  }

  /** The processes of these sessions, and of the sessions that they have started, which are added to the set. */
  membersOf(sessions: Set<number>): LiveProcess[] {
    const members: LiveProcess[] = [];
    for (const session of sessions) {
      for (const member of this.bySession.get(session) ?? []) {
        members.push(member);
        for (const child of this.byParent.get(member.pid) ?? []) sessions.add(child.session);
      }
    }
    return members;
  }
}

/** Empty if the file is not there, as when its process has just ended. */
export function readKernelFile(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

function describe(pid: string): LiveProcess[] {
  const stat = readKernelFile(`/proc/${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 22);
  if (stat === '' || fields[0] === 'Z') return [];
  const [, parent = 0, group = 0, session = 0] = fields.map(Number);
  return [
    { pid: Number(pid), parent, group, session, threads: Number(fields[17]), pages: Number(fields[21]) },
  ];
}
