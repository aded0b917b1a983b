// What follows from tasks' tables for their dependencies. A publish and `validate` both ask here.
import { addToGroup } from '../../group-by';
import { MAX_AWAITED, MAX_DEPENDENCIES, MAX_TAG_LINKS } from '../../limits';
import { adviseOn } from '../../matching/advice';
import { about, type Message, msg } from '../../messages/message';
import { type Frequency, Schedule, type Timing } from '../../schedule/schedule';
import { breakCycles, type LooseEdge, notAbove } from './break-cycles';
import { keyOfTable, type Table } from './database';

/** A task that reads or writes tables. */
export interface TableUser {
  id: number;
  project: string;
  name: string;
  timing: Timing | null;
  reads: Table[];
  writes: Table[];
}

export interface TableLink<User> {
  writer: User;
  /** The first of the tables that lead to it. */
  table: string;
}

export interface TableNote<User> {
  reader: User;
  message: Message;
}

export interface TableGraph<User extends TableUser> {
  writers: User[];
  /** The upstreams of the readers and of all above them, without those that are to be inferred. */
  fixed: Map<number, number[]>;
  now: number;
  /** Told of the pairs of a reader and a writer, before they are looked at. */
  weigh?(pairs: number): void;
  /** Asked of a writer in another project: whether `auto` takes it, only a note names it, or neither. */
  standingOf?(reader: User, writer: User, table: Table): 'taken' | 'named' | 'hidden';
}

const NOTES_PER_TASK = 5;
const MOST_SLOTS_A_DAY: Record<Frequency, number> = { minute: 1440, hour: 24, day: 1 };
/** The rest of what one day of a task may wait for is left to the dependencies that are written by hand. */
const AWAITED_BY_AUTO = MAX_AWAITED / 4;

const byName = (a: TableUser, b: TableUser): number =>
  a.project === b.project ? (a.name < b.name ? -1 : 1) : a.project < b.project ? -1 : 1;

/** As the reader's `depends_on` would name it. */
const nameFor = (reader: TableUser, { project, name }: TableUser): string =>
  project === reader.project ? name : `${project}/${name}`;

const slotsADay = (timing: Timing | null): number =>
  timing ? MOST_SLOTS_A_DAY[Schedule.of(timing).frequency] : 0;

interface Edge<User> extends LooseEdge, TableLink<User> {
  reader: User;
}

export class TableLinks<User extends TableUser> {
  /** By the reader's id, in the order of the writers' names. */
  readonly inferred = new Map<number, TableLink<User>[]>();
  readonly notes: TableNote<User>[] = [];
  private readonly writersOf = new Map<string, User[]>();
  private readonly noted = new Map<User, number>();
  private pairs = 0;

  /** `readers` are the tasks with `depends_on: auto`. An edge that would have a publish refused is left out, with a note. */
  constructor(
    private readonly graph: TableGraph<User>,
    readers: User[],
  ) {
    for (const writer of graph.writers.toSorted(byName))
      for (const table of writer.writes) addToGroup(this.writersOf, keyOfTable(table), writer);
    const edges = readers.toSorted(byName).flatMap((reader) => this.edgesOf(reader));
    const dropped = breakCycles(graph.fixed, edges);
    for (const { id } of readers) this.inferred.set(id, []);
    for (const edge of edges) {
      const { reader, writer, table } = edge;
      if (dropped.has(edge)) this.leaveOut(reader, edge, msg('auto_would_cycle'));
      else this.inferred.get(reader.id)!.push({ writer, table });
    }
    for (const reader of readers) this.advise(reader);
  }

  /** Notes each writer of a task's tables that is not above it. The task has no `auto`. */
  noteMissing(reader: User): void {
    const found = new Map<number, TableLink<User>>();
    for (const table of reader.reads) {
      for (const writer of this.writersWithin(reader, table)) {
        if (found.has(writer.id) || this.standingOf(reader, writer, table) === 'hidden') continue;
        if (!this.obstacleTo(reader, writer)) found.set(writer.id, { writer, table: table.name });
      }
    }
    if (found.size === 0) return;
    const upstreamsOf = (id: number): number[] => [
      ...(this.graph.fixed.get(id) ?? []),
      ...(this.inferred.get(id) ?? []).map(({ writer }) => writer.id),
    ];
    for (const id of notAbove(upstreamsOf, reader.id, [...found.keys()]).slice(0, NOTES_PER_TASK)) {
      // A writer that waits for this task was put there on purpose, and the line would make a cycle.
      if (notAbove(upstreamsOf, id, [reader.id]).length === 0) continue;
      const { writer, table } = found.get(id)!;
      const task = nameFor(reader, writer);
      const line = `depends_on: ${/^[\p{L}_]/u.test(task) && task !== 'auto' ? task : `{ task: '${task}' }`}`;
      this.note(reader, msg('dependency_missing', { table, task, line }));
    }
  }

  private edgesOf(reader: User): Edge<User>[] {
    const byHand = this.graph.fixed.get(reader.id) ?? [];
    const settled = new Set(byHand);
    const untrusted = new Map<number, TableLink<User>>();
    const own = new Set(reader.writes.map(keyOfTable));
    const edges: Edge<User>[] = [];
    let awaited = 0;
    // A table that it also writes says least about the order, so it comes last.
    const tables = reader.reads.toSorted(
      (a, b) => Number(own.has(keyOfTable(a))) - Number(own.has(keyOfTable(b))),
    );
    for (const table of tables) {
      for (const writer of this.writersWithin(reader, table)) {
        if (settled.has(writer.id)) continue;
        const link = { writer, table: table.name };
        const standing = this.standingOf(reader, writer, table);
        if (standing === 'named') untrusted.set(writer.id, link);
        if (standing !== 'taken') continue;
        settled.add(writer.id);
        const cost = slotsADay(reader.timing) + slotsADay(writer.timing) / 10;
        const isFull = byHand.length + edges.length >= MAX_DEPENDENCIES || awaited + cost > AWAITED_BY_AUTO;
        const obstacle = isFull ? msg('auto_over_limit') : this.obstacleTo(reader, writer);
        if (obstacle) {
          this.leaveOut(reader, link, obstacle);
          continue;
        }
        awaited += cost;
        const doubt =
          4 * Number(own.has(keyOfTable(table))) +
          2 * Number(writer.project !== reader.project) +
          Number(byName(writer, reader) > 0);
        edges.push({ ...link, reader, from: reader.id, to: writer.id, doubt });
      }
    }
    for (const link of untrusted.values())
      if (!settled.has(link.writer.id)) this.leaveOut(reader, link, msg('auto_other_project'));
    return edges.sort((a, b) => byName(a.writer, b.writer));
  }

  /** The table's other writers. A table that all tasks read and write stands for millions of pairs, so they are counted first. */
  private writersWithin(reader: User, table: Table): User[] {
    const writers = this.writersOf.get(keyOfTable(table)) ?? [];
    if (this.pairs + writers.length > MAX_TAG_LINKS) {
      this.note(reader, msg('table_has_too_many_writers', { table: table.name, limit: MAX_TAG_LINKS }));
      return [];
    }
    this.pairs += writers.length;
    this.graph.weigh?.(writers.length);
    return writers.filter(({ id }) => id !== reader.id);
  }

  private standingOf(reader: User, writer: User, table: Table): 'taken' | 'named' | 'hidden' {
    return reader.project === writer.project
      ? 'taken'
      : (this.graph.standingOf?.(reader, writer, table) ?? 'hidden');
  }

  /** What would have this dependency refused, if it were written by hand. */
  private obstacleTo({ timing }: User, writer: User): Message | null {
    if (!timing) return null;
    if (!writer.timing) return msg('auto_writer_unscheduled');
    return adviseOn(timing, writer.timing, {}, this.graph.now).refusal;
  }

  /** Each kind of advice names only the first writer that it holds for. */
  private advise(reader: User): void {
    const said = new Set<string>();
    for (const { writer } of this.inferred.get(reader.id)!) {
      if (!reader.timing || !writer.timing) continue;
      for (const note of adviseOn(reader.timing, writer.timing, {}, this.graph.now).notes) {
        if (!said.has(note.mainCode)) this.note(reader, about(nameFor(reader, writer), note));
        said.add(note.mainCode);
      }
    }
  }

  private leaveOut(reader: User, { writer, table }: TableLink<User>, cause: Message): void {
    this.note(reader, msg('auto_leaves_out', { table, task: nameFor(reader, writer), cause }));
  }

  private note(reader: User, message: Message): void {
    const count = this.noted.get(reader) ?? 0;
    if (count >= NOTES_PER_TASK) return;
    this.noted.set(reader, count + 1);
    this.notes.push({ reader, message });
  }
}
