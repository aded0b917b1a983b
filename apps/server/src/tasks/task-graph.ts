import type { Actor } from '@daywheel/core/actor';
import type { TaskGraph, TaskGraphQuery } from '@daywheel/core/api/tasks';
import type { On } from '@daywheel/core/definition/task';
import { MAX_GRAPH_EDGES } from '@daywheel/core/limits';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { findTask } from './find-task';
import { hasFamilies, readFold } from './task-families';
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
  const centre = query.around === undefined ? undefined : (await findTask(engine, project, query.around)).id;
  const folds = query.fold && (await hasFamilies(engine, project.id));
  const walk = new Walk(engine, actor, query.limit, {
    projectId: folds ? project.id : null,
    unfold: query.unfold,
    centre,
  });
  if (centre === undefined) await walk.addProject(project);
  else await walk.addAround(centre, query.depth);
  await walk.expand(query.expand);

  const ids = [...walk.shown];
  const families = [...walk.families].filter(([, members]) => members.length > 1);
  // The first task of a family stands for the others.
  const nodeOf = new Map(families.flatMap(([, members]) => members.map((id) => [id, members[0]!])));
  const hasHidden = (direction: Direction): string =>
    `EXISTS (SELECT FROM ${NEIGHBOURS[direction]} = t.id AND n.id <> ALL($1))`;
  const [nodes, edges, conditions] = await Promise.all([
    engine.query<TaskGraph['nodes'][number]>(
      `SELECT ${TASK_REF}, t.id = ANY($2) AND (${hasHidden('up')} OR ${hasHidden('down')}) AS more
       FROM ${TASKS_IN_PROJECTS} WHERE t.id = ANY($3) ORDER BY t.id`,
      [
        ids,
        [...walk.open].filter((id) => !nodeOf.has(id)),
        ids.filter((id) => (nodeOf.get(id) ?? id) === id),
      ],
    ),
    engine.query<{ from: number; to: number }>(
      // The `+ 0` keeps the planner from probing the index with every pair of ids.
      `WITH folded AS (SELECT * FROM unnest($2::int[], $3::int[]) AS given (id, node))
       SELECT DISTINCT coalesce(above.node, upstream_id) AS "from", coalesce(below.node, task_id) AS "to"
       FROM task_link LEFT JOIN folded above ON above.id = upstream_id LEFT JOIN folded below ON below.id = task_id
       WHERE task_id = ANY($1::int[]) AND upstream_id + 0 = ANY($1::int[]) AND (above.node = below.node) IS NOT TRUE
       ORDER BY 2, 1 LIMIT ${MAX_GRAPH_EDGES + 1}`,
      [ids, [...nodeOf.keys()], [...nodeOf.values()]],
    ),
    engine.query<{ id: number; ons: Record<number, On> }>(
      `SELECT t.id, /* not null */ v.on_by_upstream AS ons FROM task t JOIN version v ON v.id = t.version_id
       WHERE t.id = ANY($1::int[]) AND v.on_by_upstream IS NOT NULL`,
      [ids],
    ),
  ]);
  for (const [family, members] of families)
    nodes.find(({ id }) => id === members[0])!.fold = { family, ...(await readFold(engine, members)) };
  const keyOf = (...ends: number[]): string => ends.map((id) => nodeOf.get(id) ?? id).join();
  const onOf = new Map(
    conditions.flatMap(({ id, ons }) =>
      Object.entries(ons).map(([upstream, on]) => [keyOf(Number(upstream), id), on]),
    ),
  );
  return {
    nodes,
    edges: edges
      .slice(0, MAX_GRAPH_EDGES)
      .map((edge) => ({ ...edge, on: onOf.get(keyOf(edge.from, edge.to)) })),
    truncated: walk.truncated || edges.length > MAX_GRAPH_EDGES,
  };
}

/** Which tasks fold into their families: those of this project, but for the centre and some families. */
interface Folding {
  projectId: number | null;
  unfold: string[];
  centre: number | undefined;
}

/** The family into which the task `n` folds, by the `Folding` in $3 to $5. */
const FOLDS_INTO = `CASE WHEN n.project_id = $3::int AND n.id IS DISTINCT FROM $5::int
  THEN (SELECT family FROM task_family WHERE task_id = n.id AND family <> ALL($4::text[])) END`;

class Walk {
  readonly shown = new Set<number>();
  /** Those shown whose neighbours the user may see. */
  readonly open = new Set<number>();
  /** The tasks shown of each family, which together count as one towards the limit. */
  readonly families = new Map<string, number[]>();
  truncated = false;
  private nodes = 0;

  constructor(
    private readonly engine: Engine,
    private readonly actor: Actor,
    private readonly limit: number,
    private readonly folding: Folding,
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
    const { projectId: own, unfold, centre } = this.folding;
    const values = [ids, this.limit + 1, own, unfold, centre];
    const found = await this.engine.query<{ id: number; projectId: number }>(
      `SELECT DISTINCT n.id, n.project_id AS "projectId" FROM ${source} = ANY($1) AND ${FOLDS_INTO} IS NULL ORDER BY n.id LIMIT $2`,
      values,
    );
    const folded =
      own === null
        ? []
        : await this.engine.query<{ family: string; members: number[] }>(
            `SELECT /* not null */ family, /* not null */ json_agg(id ORDER BY id) AS members FROM (
               SELECT id, ${FOLDS_INTO} AS family FROM (SELECT DISTINCT n.id, n.project_id FROM ${source} = ANY($1)) n OFFSET 0
             ) found WHERE family IS NOT NULL GROUP BY family ORDER BY min(id) LIMIT $2`,
            values,
          );
    const joined = folded.flatMap(({ family, members }) => this.join(family, members));
    const added = [
      ...joined.map((id) => ({ id, projectId: own! })),
      ...found.filter(({ id }) => !this.shown.has(id) && this.takeNode()),
    ];
    const opened = added.filter(({ projectId }) => this.actor.has('viewer', projectId)).map(({ id }) => id);
    for (const { id } of added) this.shown.add(id);
    for (const id of opened) this.open.add(id);
    return opened;
  }

  /** Gives those of the members that are new to the family's node. */
  private join(family: string, members: number[]): number[] {
    if (!this.families.has(family) && !this.takeNode()) return [];
    const fresh = members.filter((id) => !this.shown.has(id));
    this.families.set(family, (this.families.get(family) ?? []).concat(fresh));
    return fresh;
  }

  private takeNode(): boolean {
    this.truncated ||= this.nodes++ >= this.limit;
    return !this.truncated;
  }
}
