import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Entry {
  event: 'start' | 'tick' | 'end';
  task: string;
  /** `task@plan time` */
  instance: string;
  attempt: number;
}

/** The file to which tasks append what they do. Its order is the order in which things happened. */
export class Ledger {
  readonly path: string;
  /** A shell condition that holds for an instance's first attempt alone. */
  readonly isFirstAttempt: string;

  constructor(private readonly folder: string) {
    this.path = join(folder, 'ledger');
    this.isFirstAttempt = `mkdir "${folder}/marks/$instance" 2>/dev/null`;
    mkdirSync(join(folder, 'marks'));
    writeFileSync(this.path, '');
    for (const path of [join(folder, 'marks'), this.path]) chmodSync(path, 0o777);
  }

  /** A task's script. Its body may `note tick` to show that it is still alive. */
  script(body = ':') {
    return [
      'instance=$sys_task_name@$sys_plan_timestamp',
      `note() { echo "$1 $instance $attempt_id" >> ${this.path}; }`,
      'note start',
      body,
      'note end',
    ].join('\n');
  }

  /** A body that ticks until the gate is opened. */
  until(gate: string) {
    return `until ${this.isOpen(gate)}; do note tick; sleep 0.05; done`;
  }

  pathOf(gate: string) {
    return `${this.folder}/marks/${gate}`;
  }

  isOpen(gate: string) {
    return `[ -e ${this.pathOf(gate)} ]`;
  }

  open(gate: string) {
    writeFileSync(join(this.folder, 'marks', gate), '');
  }

  entries(tasks = /./): Entry[] {
    const lines = readFileSync(this.path, 'utf8').split('\n').slice(0, -1);
    return lines
      .map((line) => {
        const [event, instance, attempt] = line.split(' ');
        return {
          event: event as Entry['event'],
          task: instance.split('@')[0],
          instance,
          attempt: Number(attempt),
        };
      })
      .filter(({ task }) => tasks.test(task));
  }

  /** The instance of each entry with this event. */
  instances(event: Entry['event'], tasks?: RegExp) {
    return this.entries(tasks)
      .filter((entry) => entry.event === event)
      .map(({ instance }) => instance);
  }
}

/** What is to hold for one instance. */
export interface Expected {
  upstreams: string[];
  isNever?: boolean;
  /** Daywheel says that it failed with its worker, which is all that `never` allows. */
  isGivenUp?: boolean;
}

/** What has happened, and never should have. */
export function misdeeds(entries: Entry[], expected: Map<string, Expected>): string[] {
  const found = new Set<string>();
  const latest = new Map<string, Entry>();
  const reliedOn = new Set<string>();
  const attempts = new Set<number>();

  for (const entry of entries) {
    const { event, instance, attempt } = entry;
    const before = latest.get(instance);
    if (event !== 'start') {
      if (before?.attempt === attempt) latest.set(instance, entry);
      else found.add(`two attempts at once: ${instance}`);
      continue;
    }
    const { upstreams = [], isNever } = expected.get(instance) ?? {};
    if (!expected.has(instance)) found.add(`not expected: ${instance}`);
    if (attempts.has(attempt)) found.add(`one attempt started twice: ${instance}`);
    if (before && isNever) found.add(`a never task started twice: ${instance}`);
    if (reliedOn.has(instance)) found.add(`started again after its downstream: ${instance}`);
    for (const upstream of upstreams) {
      if (latest.get(upstream)?.event !== 'end') found.add(`started before its upstream: ${instance}`);
      reliedOn.add(upstream);
    }
    attempts.add(attempt);
    latest.set(instance, entry);
  }
  return [...found];
}

/** Every broken promise of a run that is over. */
export function violations(entries: Entry[], expected: Map<string, Expected>): string[] {
  const last = new Map(
    entries.filter(({ event }) => event !== 'tick').map(({ instance, event }) => [instance, event]),
  );
  const lost = [...expected].filter(
    ([instance, { isNever, isGivenUp }]) => last.get(instance) !== 'end' && !(isNever && isGivenUp),
  );
  return [...misdeeds(entries, expected), ...lost.map(([instance]) => `lost: ${instance}`)];
}

/** The most attempts that were ever alive together, each counted from its first entry to its last. */
export function mostAtOnce(entries: Entry[]): number {
  const last = new Map(entries.map((entry) => [entry.attempt, entry]));
  const alive = new Set<number>();
  let most = 0;
  for (const entry of entries) {
    most = Math.max(most, alive.add(entry.attempt).size);
    if (last.get(entry.attempt) === entry) alive.delete(entry.attempt);
  }
  return most;
}
