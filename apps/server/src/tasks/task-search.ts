import type { TaskMatch } from '@daywheel/core/api/tasks';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { TASK_REF, TASKS_IN_PROJECTS } from './task-refs';

// Names and outputs are searched apart, so that only the few best matches are joined.
const SEARCH = `
  WITH matches AS (
    (SELECT id, NULL AS output, name AS text FROM task
     WHERE strpos(lower(name), lower($1)) > 0 AND ($2::int[] IS NULL OR project_id = ANY($2))
     ORDER BY strpos(lower(name), lower($1)) > 1, length(name), name LIMIT $3)
    UNION ALL
    (SELECT t.id, output, output FROM version v JOIN task t ON t.version_id = v.id AND t.id = v.task_id, unnest(v.outputs) output
     WHERE $1 <> '' AND v.outputs <> '{}' AND strpos(lower(output), lower($1)) > 0 AND ($2::int[] IS NULL OR t.project_id = ANY($2))
     ORDER BY strpos(lower(output), lower($1)) > 1, length(output), output LIMIT $3)
  )
  SELECT ${TASK_REF}, m.output FROM ${TASKS_IN_PROJECTS} JOIN matches m ON m.id = t.id
  ORDER BY t.state = 'offline', strpos(lower(m.text), lower($1)) > 1, length(m.text), m.text, p.name LIMIT $3`;

/** What starts with the text comes first, and of that the shortest. With `projectIds` null, looks everywhere. */
export function searchTasks(
  engine: Engine,
  projectIds: number[] | null,
  { search, limit }: { search: string; limit: number },
): Promise<TaskMatch[]> {
  return engine.query<TaskMatch>(SEARCH, [search, projectIds, limit]);
}
