import type { Lineage, TableGraph } from '@daywheel/core/api/tables';
import type { TaskRef } from '@daywheel/core/api/tasks';
import { groupsByKey } from '@daywheel/core/group-by';
import { MAX_GRAPH_EDGES, MAX_LINEAGE_LINKS, MAX_TABLE_GRAPH_LINKS } from '@daywheel/core/limits';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/runtime/engine';
import type { Caller } from '../auth/caller';
import { TASK_REF, TASKS_IN_PROJECTS } from '../tasks/task-refs';
import { summarize } from './table-list';
import { STORED_TABLE, type StoredTable, tableRefOf } from './table-refs';
import { nameIn, tasksOfTables, type Touch } from './table-tasks';

/** What lies on one side of a table. */
interface Side {
  tables: (StoredTable & { hops: number })[];
  /** From a table to a task that is further out, and from a task to the tables beyond it. */
  touches: Touch[];
  beyond: Map<number, StoredTable[]>;
  /** The tasks whose tables were cut off. */
  unfinished: Set<number>;
  truncated: boolean;
}

/** Level by level, so that the limit on links cuts off the furthest. A task that the caller may not open is not looked past. */
async function walk(
  engine: Engine,
  caller: Caller,
  centre: StoredTable,
  { isUp, hops, limit }: { isUp: boolean; hops: number; limit: number },
): Promise<Side> {
  const side: Side = { tables: [], touches: [], beyond: new Map(), unfinished: new Set(), truncated: false };
  const seen = new Set([centre.id]);
  let room = limit;
  const take = <Row>(rows: Row[], most: number): Row[] => {
    side.truncated ||= rows.length > most;
    room -= Math.min(rows.length, most);
    return rows.slice(0, most);
  };
  for (let [hop, frontier] = [1, [centre.id]]; hop <= hops && frontier.length > 0 && !side.truncated; hop++) {
    // Half of the room is kept for the tables beyond these tasks.
    const half = Math.ceil(room / 2);
    const touches = take(await tasksOfTables(engine, caller, frontier, isUp, half + 1), half);
    const open = touches.filter(
      ({ taskId, projectId }) => !side.beyond.has(taskId) && caller.has('viewer', projectId),
    );
    const taskIds = [...new Set(open.map(({ taskId }) => taskId))];
    const rows = await engine.query<StoredTable & { taskId: number }>(
      `SELECT n.task_id AS "taskId", ${STORED_TABLE} FROM unnest($1::int[]) wanted (id),
         LATERAL (SELECT * FROM task_table WHERE task_id = wanted.id AND writes = $2 ORDER BY name) n LIMIT $3`,
      [taskIds, !isUp, room + 1],
    );
    const isCut = rows.length > room;
    const byTask = groupsByKey(take(rows, room), ({ taskId }) => taskId);
    side.touches = side.touches.concat(touches);
    frontier = [];
    for (const taskId of taskIds) {
      side.beyond.set(taskId, byTask.get(taskId) ?? []);
      if (isCut && !byTask.has(taskId)) side.unfinished.add(taskId);
      for (const table of side.beyond.get(taskId)!) {
        if (seen.has(table.id)) continue;
        seen.add(table.id);
        frontier.push(table.id);
        side.tables.push({ ...table, hops: hop });
      }
    }
  }
  return side;
}

function walkBothWays(
  engine: Engine,
  caller: Caller,
  centre: StoredTable,
  bounds: { hops: number; limit: number },
): Promise<[up: Side, down: Side]> {
  return Promise.all([
    walk(engine, caller, centre, { ...bounds, isUp: true }),
    walk(engine, caller, centre, { ...bounds, isUp: false }),
  ]);
}

export async function readLineage(
  engine: Engine,
  caller: Caller,
  centre: StoredTable,
  depth: number,
): Promise<Lineage> {
  const [up, down] = await walkBothWays(engine, caller, centre, {
    hops: depth - 1,
    limit: MAX_LINEAGE_LINKS,
  });
  const ids = [...new Set([centre, ...up.tables, ...down.tables].map(({ id }) => id))];
  const [writers, readers] = await Promise.all([
    tasksOfTables(engine, caller, ids, true, MAX_LINEAGE_LINKS + 1),
    tasksOfTables(engine, caller, ids, false, MAX_LINEAGE_LINKS + 1),
  ]);
  const [writersOf, readersOf] = [writers, readers].map((touches) => {
    const byTable = groupsByKey(touches, ({ tableId }) => tableId);
    return ({ id }: StoredTable) => (byTable.get(id) ?? []).map((touch) => nameIn(centre.projectId, touch));
  });
  const entryOf = (table: StoredTable) => ({
    ...tableRefOf(table, caller),
    writers: writersOf!(table),
    readers: readersOf!(table),
  });
  const further = ({ tables }: Side) => tables.map((table) => ({ ...entryOf(table), depth: table.hops + 1 }));
  return {
    ...entryOf(centre),
    upstream: further(up),
    downstream: further(down),
    truncated: up.truncated || down.truncated || Math.max(writers.length, readers.length) > MAX_LINEAGE_LINKS,
  };
}

/** An edge stands for the tasks that read one table and write the other. */
export async function readTableGraph(
  engine: Engine,
  caller: Caller,
  project: Project,
  centre: StoredTable,
  depth: number,
): Promise<TableGraph> {
  const [up, down] = await walkBothWays(engine, caller, centre, {
    hops: depth,
    limit: MAX_TABLE_GRAPH_LINKS,
  });
  const edges = new Map<string, TableGraph['edges'][number]>();
  const ends = new Set<number>();
  for (const side of [up, down]) {
    for (const { tableId, taskId } of side.touches) {
      const beyond = side.beyond.get(taskId);
      const others = (beyond ?? []).map(({ id }) => id).filter((id) => id !== tableId);
      // A table's card names its writer, so one that reads nothing needs no card of its own.
      const isEnd = !beyond || (side === down && beyond.length === 0 && !side.unfinished.has(taskId));
      if (isEnd) ends.add(taskId);
      for (const other of isEnd ? [String(taskId)] : others) {
        const [from, to] = side === up ? [other, tableId] : [tableId, other];
        edges.set(`${from} ${to}`, { from, to });
      }
    }
  }
  const tables = new Map([...up.tables, ...down.tables, centre].map((table) => [table.id, table]));
  const [summaries, tasks] = await Promise.all([
    summarize(engine, caller, project, [...tables.values()]),
    engine.query<TaskRef & { projectId: number }>(
      `SELECT ${TASK_REF}, t.project_id AS "projectId" FROM ${TASKS_IN_PROJECTS} WHERE t.id = ANY($1::int[]) ORDER BY t.id`,
      [[...ends]],
    ),
  ]);
  return {
    tables: summaries.map(({ row }) => row),
    tasks: tasks.map(({ projectId, ...task }) => ({ ...task, isOpen: caller.has('viewer', projectId) })),
    edges: [...edges.values()].slice(0, MAX_GRAPH_EDGES),
    truncated: up.truncated || down.truncated || edges.size > MAX_GRAPH_EDGES,
  };
}
