import { type FormerName, oldNamesOf } from '@daywheel/core/definition/former-names';
import type { Dependency } from '@daywheel/core/definition/task';
import { addToGroup } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { memoize } from 'es-toolkit/function/memoize';
import type { Queryable } from '../../database/connection';
import type { Upstream } from '../../database/entities/version';
import { taskIdsOf } from '../publishing/candidates';
import { byTables } from '../publishing/tables/inferred';
import type { TaskNode } from './task-graph';

interface Tagged {
  id: number;
  name: string;
  tags: string[];
  outputs: string[];
  formerNames: FormerName[] | null;
  formerProjects: FormerName[] | null;
}

/**
 * The same tasks, without the dependencies that a tag would let go of if the `leaving` tasks went offline. One stays if
 * the task is also named, or if the tag would stand for no task.
 */
export async function withoutLooseLinks(
  db: Queryable,
  projectId: number,
  tasks: TaskNode[],
  leaving: Set<number>,
): Promise<TaskNode[]> {
  const below = tasks.filter(
    (task) => task.projectId === projectId && task.upstreams.some((id) => leaving.has(id)),
  );
  if (below.length === 0) return tasks;
  const dependents = await db.query<{ id: number; rules: Dependency[] }>(
    `SELECT t.id, /* not null */ v.definition->'depends_on' AS rules FROM task t JOIN version v ON v.id = t.version_id
     WHERE t.id = ANY($1::int[]) AND v.definition @? '$.depends_on[*].tag'`,
    [idsOf(below)],
  );
  if (dependents.length === 0) return tasks;
  const holders = await db.query<Tagged>(
    `SELECT t.id, t.name, /* not null */ t.tags, v.outputs, t.former_names AS "formerNames", p.former_names AS "formerProjects"
     FROM task t JOIN version v ON v.id = t.version_id JOIN project p ON p.id = t.project_id
     WHERE t.project_id = $1 AND t.state <> 'offline' AND t.tags && $2::text[] AND v.definition ? 'schedule'`,
    [projectId, [...new Set(dependents.flatMap(({ rules }) => rules.flatMap(({ tag }) => tag ?? [])))]],
  );
  const byTag = new Map<string, Tagged[]>();
  for (const holder of holders) for (const tag of holder.tags) addToGroup(byTag, tag, holder);
  const staying = memoize((tag: string) => idsOf(byTag.get(tag) ?? []).filter((id) => !leaving.has(id)));
  const leavers = new Map(holders.filter(({ id }) => leaving.has(id)).map((holder) => [holder.id, holder]));
  const rulesOf = new Map(dependents.map(({ id, rules }) => [id, rules]));

  const needs = (
    { id, project }: TaskNode,
    { name, tags, outputs, formerNames, formerProjects }: Tagged,
  ): boolean =>
    rulesOf.get(id)!.some(({ task, output, tag }) => {
      if (tag !== undefined) return tags.includes(tag) && staying(tag).every((other) => other === id);
      if (task === undefined) return outputs.includes(output!);
      const [named, within = project] = task.split('/').toReversed();
      return (
        [name, ...oldNamesOf(formerNames)].includes(named!) &&
        [project, ...oldNamesOf(formerProjects)].includes(within)
      );
    });
  return tasks.map((task) => {
    if (!rulesOf.has(task.id)) return task;
    return {
      ...task,
      upstreams: task.upstreams.filter((id) => !leavers.has(id) || needs(task, leavers.get(id)!)),
    };
  });
}

/** The same tasks, without the dependencies on the `leaving` tasks that `auto` gave them, in whatever project. */
export async function withoutInferredLinks(
  db: Queryable,
  tasks: TaskNode[],
  leaving: Set<number>,
): Promise<TaskNode[]> {
  const below = tasks.filter(({ upstreams }) => upstreams.some((id) => leaving.has(id)));
  if (below.length === 0) return tasks;
  const rows = await db.query<{ id: number; upstreams: Upstream[] }>(
    `SELECT t.id, v.upstreams FROM task t JOIN version v ON v.id = t.version_id
     WHERE t.id = ANY($1::int[]) AND v.upstreams @? '$[*].table'`,
    [idsOf(below)],
  );
  const inferred = new Map(rows.map(({ id, upstreams }) => [id, new Set(taskIdsOf(byTables(upstreams)))]));
  return tasks.map((task) => ({
    ...task,
    upstreams: task.upstreams.filter((id) => !leaving.has(id) || !inferred.get(task.id)?.has(id)),
  }));
}
