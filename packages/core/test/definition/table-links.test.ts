import fc from 'fast-check';
import { findCycle } from '../../src/definition/cycles';
import { breakCycles } from '../../src/definition/tables/break-cycles';
import { TableLinks } from '../../src/definition/tables/table-links';
import { readTaskFile, writeTaskFile } from '../../src/definition/task-file';
import { MAX_DEPENDENCIES } from '../../src/limits';

const DAILY = { schedule: { daily: '02:00:00' }, timezone: 'UTC' };
const tables = (names: string[]) => names.map((name) => ({ database: 'db', name }));
const user = (id: number, reads: string[], writes: string[]) => ({
  id,
  project: 'dw',
  name: `task_${id}`,
  timing: DAILY,
  reads: tables(reads),
  writes: tables(writes),
});
const infer = (users: ReturnType<typeof user>[]) =>
  new TableLinks({ writers: users, fixed: new Map(), now: Date.UTC(2027, 2) }, users);

test('auto is a keyword, which a task of that name is told apart from', () => {
  const read = (entries: string) =>
    readTaskFile('a.yaml', `tasks: {a: {virtual: true, depends_on: ${entries}}}`)!;
  for (const [entries, expected] of [
    ['auto', [{ auto: true }]],
    ['[auto, {task: auto}, auto]', [{ auto: true }, { task: 'auto' }]],
  ] as const) {
    const { tasks } = read(entries);
    expect(tasks[0].definition.depends_on).toEqual(expected);
    expect(readTaskFile('a.yaml', writeTaskFile(tasks))!.tasks[0].definition).toEqual(tasks[0].definition);
  }
  expect(writeTaskFile(read('[auto]').tasks)).toContain('depends_on: auto\n');
  expect(read('{auto: true, offset: -1d}').problems).toHaveLength(1);
});

test('no cycle is left, and each edge that is left out would make one', () => {
  const pairs = fc.array(fc.tuple(fc.nat(7), fc.nat(7), fc.nat(3)), { maxLength: 25 });
  fc.assert(
    fc.property(pairs, pairs, (byHand, inferred) => {
      const graphOf = (edges: { from: number; to: number }[]) =>
        new Map(
          Array.from({ length: 8 }, (_, node) => [
            node,
            edges.filter(({ from }) => from === node).map(({ to }) => to),
          ]),
        );
      const fixed = byHand.slice(0, 6).flatMap(([from, to]) => (from > to ? { from, to } : []));
      const loose = inferred.flatMap(([from, to, doubt]) => (from === to ? [] : { from, to, doubt }));
      const dropped = breakCycles(graphOf(fixed), loose);
      const kept = [...fixed, ...loose.filter((edge) => !dropped.has(edge))];
      expect(findCycle(graphOf(kept))).toBeNull();
      for (const edge of dropped) expect(findCycle(graphOf([...kept, edge]))).not.toBeNull();
    }),
    { seed: 19, numRuns: 300 },
  );
});

test('one table that leads back from the end of a warehouse costs one dependency', () => {
  const middle = Array.from({ length: 20 }, (_, n) => user(10 + n, ['first'], [`mid_${n}`]));
  const last = user(
    1,
    middle.map(({ writes }) => writes[0].name),
    ['last'],
  );
  const { notes } = infer([last, ...middle, user(99, ['last'], ['first'])]);
  expect(notes.map(({ reader }) => reader.name)).toEqual(['task_99']);
});

test('a task with more writers than it may have dependencies gets as many as it may', () => {
  const writers = Array.from({ length: MAX_DEPENDENCIES + 1 }, (_, n) => user(n + 1, [], ['log']));
  const { inferred, notes } = infer([user(0, ['log'], []), ...writers]);
  expect([inferred.get(0)!.length, notes.length]).toEqual([MAX_DEPENDENCIES, 1]);
});

test('a table of watermarks that all tasks share costs no other dependency, and one note a task', () => {
  const order = [3, 1, 7, 0, 5, 2, 6, 4];
  const { inferred, notes } = infer(
    order.map((id, at) => user(id, ['state', `t_${order[at - 1]}`], ['state', `t_${id}`])),
  );
  for (const [at, id] of order.entries())
    expect(inferred.get(id)!.map(({ writer }) => writer.id)).toEqual(
      order.slice(0, at).sort((a, b) => a - b),
    );
  expect(notes).toHaveLength(order.length - 1);
});

test('however many tasks of another project write a table, a project keeps its own dependencies', () => {
  const readers = Array.from({ length: 110 }, (_, n) => user(n + 1, ['orders'], []));
  const others = Array.from({ length: 5000 }, (_, n) => ({
    ...user(n + 200, [], ['orders']),
    project: 'bi',
  }));
  const writers = [user(0, [], ['orders']), ...others];
  const { inferred, notes } = new TableLinks({ writers, fixed: new Map(), now: Date.UTC(2027, 2) }, readers);
  expect([[...inferred.values()].flat().length, notes]).toEqual([readers.length, []]);
});
