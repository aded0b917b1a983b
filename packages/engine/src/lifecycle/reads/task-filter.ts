import type { TaskFilter } from '@daywheel/core/api/tasks';
import type { Parameters } from '../../database/parameters';
import { ownerFor } from './owner';

/** A task `t` with its current version `v`, which a draft lacks. */
export const TASKS = 'task t LEFT JOIN version v ON v.id = t.version_id';

export const OWNER = `CASE WHEN t.version_id IS NULL THEN ${ownerFor("t.draft->>'owner'")} ELSE t.owner END`;
export const TAGS = "coalesce(t.tags, ARRAY(SELECT jsonb_array_elements_text(t.draft->'tags')))";
// With the subquery of `TAGS`, the planner would walk the index of names to avoid it.
const hasTag = (tag: string): string => `coalesce(${tag} = ANY(t.tags), t.draft->'tags' ? ${tag})`;

/** The condition on `TASKS` that chooses a project's tasks. Without `state`, it takes them in every state. */
export function taskFilterSql(projectId: number, filter: TaskFilter, parameters: Parameters): string {
  const { search, state, owner, tag, family, frequency } = filter;
  return [
    `t.project_id = ${parameters.add(projectId)}`,
    search && `strpos(lower(t.name), lower(${parameters.add(search)})) > 0`,
    state?.length && `t.state = ANY(${parameters.add(state)})`,
    owner && `${OWNER} = ${parameters.add(owner)}`,
    tag && hasTag(`${parameters.add(tag)}::text`),
    family && `t.id IN (SELECT task_id FROM task_family WHERE family = ${parameters.add(family)})`,
    frequency &&
      `CASE WHEN coalesce(v.definition, t.draft) ? 'schedule' THEN v.frequency ELSE 'on_demand' END = ${parameters.add(frequency)}`,
  ]
    .filter(Boolean)
    .join(' AND ');
}
