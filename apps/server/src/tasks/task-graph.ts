import type { Actor } from '@daywheel/core/actor';
import type { TaskGraph, TaskGraphQuery } from '@daywheel/core/api/tasks';
import { MAX_GRAPH_EDGES } from '@daywheel/core/limits';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { findTask } from './find-task';
import { TASK_REF, TASKS_IN_PROJECTS } from './task-refs';

const NEIGHBOURS = {
  up: 'task_link l JOIN task n ON n.id = l.upstream_id WHERE l.task_id',
  down: "task_link l JOIN task n ON n.id = l.task_id AND n.state <> 'offline' WHERE l.upstream_id",
};
type Direction = keyof typeof NEIGHBOURS;

/** A task of a project that the user is not in shows as a neighbour, but is not looked past. */
export async function readTaskGraph(
  engine: Engine,
  project: Project,
  query: TaskGraphQuery,
  actor: Actor,
): Promise<TaskGraph> {
  const walk = new Walk(engine, actor, query.limit);
  if (query.around === undefined) await walk.addProject(project);
  else await walk.addAround((await findTask(engine, project, query.around)).id, query.depth);
  await walk.expand(query.expand);

  const ids = [...walk.shown];
  const hasHidden = (direction: Direction): string =>
    `EXISTS (SELECT FROM ${NEIGHBOURS[direction]} = t.id AND n.id <> ALL($1))`;
  const [nodes, edges] = await Promise.all([
    engine.query<TaskGraph['nodes'][number]>(
      `SELECT ${TASK_REF}, t.id = ANY($2) AND (${hasHidden('up')} OR ${hasHidden('down')}) AS more
       FROM ${TASKS_IN_PROJECTS} WHERE t.id = ANY($1) ORDER BY t.id`,
      [ids, [...walk.open]],
    ),
    engine.query<TaskGraph['edges'][number]>(
      // The `+ 0` keeps the planner from probing the index with every pair of ids.
      `SELECT upstream_id AS "from", task_id AS "to" FROM task_link
       WHERE task_id = ANY($1::int[]) AND upstream_id + 0 = ANY($1::int[]) ORDER BY task_id, upstream_id LIMIT ${MAX_GRAPH_EDGES + 1}`,
      [ids],
    ),
  ]);
  return {
    nodes,
    edges: edges.slice(0, MAX_GRAPH_EDGES),
    truncated: walk.truncated || edges.length > MAX_GRAPH_EDGES,
  };
}

class Walk {
  readonly shown = new Set<number>();
  /** Those shown whose neighbours the user may see. */
  readonly open = new Set<number>();
  truncated = false;

  constructor(
    private readonly engine: Engine,
    private readonly actor: Actor,
    private readonly limit: number,
  ) {}

  async addProject({ id }: Project): Promise<void> {
    await this.add("task n WHERE n.state <> 'offline' AND n.project_id", [id]);
    await this.add(NEIGHBOURS.up, [...this.open]);
  }

  /** Level by level in both directions, so that the limit cuts off the furthest. */
  async addAround(centre: number, depth: number): Promise<void> {
    let up = await this.add('task n WHERE n.id', [centre]);
    let down = up;
    for (let level = 0; level < depth && up.length + down.length > 0; level++) {
      up = await this.add(NEIGHBOURS.up, up);
      down = await this.add(NEIGHBOURS.down, down);
    }
  }

  async expand(wanted: number[]): Promise<void> {
    for (let ready = wanted.filter((id) => this.open.has(id)); ready.length > 0;) {
      const added = [...(await this.add(NEIGHBOURS.up, ready)), ...(await this.add(NEIGHBOURS.down, ready))];
      ready = added.filter((id) => wanted.includes(id));
    }
  }

  /** Adds the tasks `n` that `source` finds for `ids`, and gives those of them that are new and open. */
  private async add(source: string, ids: number[]): Promise<number[]> {
    if (ids.length === 0 || this.truncated) return [];
    const found = await this.engine.query<{ id: number; projectId: number }>(
      `SELECT DISTINCT n.id, n.project_id AS "projectId" FROM ${source} = ANY($1) ORDER BY n.id LIMIT $2`,
      [ids, this.limit + 1],
    );
    const fresh = found.filter(({ id }) => !this.shown.has(id));
    const added = fresh.slice(0, this.limit - this.shown.size);
    this.truncated = added.length < fresh.length;
    const opened = added.filter(({ projectId }) => this.actor.has('viewer', projectId)).map(({ id }) => id);
    for (const { id } of added) this.shown.add(id);
    for (const id of opened) this.open.add(id);
    return opened;
  }
}
