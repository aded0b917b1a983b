import type { Actor } from '@daywheel/core/actor';
import type { EffectiveMode, NamedTask } from '@daywheel/core/definition/task';
import { groupBy } from '@daywheel/core/group-by';
import { type Message, msg } from '@daywheel/core/messages/message';
import type { Queryable } from '../../database/connection';
import type { Overlay } from './overlay';
import { refuseIfAny } from './problems';

/** An output that a task no longer writes. */
export interface LostOutput {
  taskId: number;
  output: string;
  effective: EffectiveMode;
}

/** Tasks of one project that are to be published again as they are. */
export interface Followers {
  project: string;
  effective: EffectiveMode;
  tasks: (NamedTask & { id: number })[];
}

interface Row extends NamedTask, LostOutput {
  id: number;
  project: string;
  projectId: number;
}

function obstacleTo(
  { output, projectId, project, name }: Row,
  isWritten: boolean,
  actor: Actor,
): Message | null {
  const task = `${project}/${name}`;
  if (!isWritten) return msg('output_lost', { task, output });
  return actor.has('developer', projectId) ? null : msg('output_move_needs_role', { task, output, project });
}

/** The online tasks that write these outputs, as stored. */
export function writersOf(
  db: Queryable,
  outputs: string[],
  environment: string,
): Promise<{ taskId: number; output: string }[]> {
  return db.query(
    `SELECT w.task_id AS "taskId", output FROM unnest($1::text[]) AS output, LATERAL (
       SELECT id, task_id FROM version WHERE outputs && ARRAY[output] AND outputs <> '{}' OFFSET 0
     ) w JOIN task t ON t.id = w.task_id AND t.version_id = w.id
     WHERE t.state <> 'offline' AND (SELECT environment FROM project WHERE id = t.project_id) = $2 ORDER BY 2, 1`,
    [outputs, environment],
  );
}

async function stillWritten(
  db: Queryable,
  overlay: Overlay,
  outputs: string[],
  environment: string,
): Promise<Set<string>> {
  const stored = (await writersOf(db, outputs, environment)).filter(
    ({ taskId }) => !overlay.tasks.has(taskId),
  );
  const planned = [...overlay.tasks.values()].flatMap((task) => (task.offline ? [] : task.outputs));
  return new Set([...stored.map(({ output }) => output), ...planned]);
}

/**
 * The online tasks that found their upstream by an output which has now left it. Left alone, they would start
 * after a task that no longer writes their data. Refuses if one of them cannot follow.
 */
export async function findFollowers(
  db: Queryable,
  overlay: Overlay,
  lost: LostOutput[],
  actor: Actor,
): Promise<Followers[]> {
  if (lost.length === 0) return [];
  const found = await db.query<Row>(
    `SELECT t.id, t.name, v.definition, p.name AS project, p.id AS "projectId", lost.*
     FROM jsonb_to_recordset($1) AS lost ("taskId" int, output text, effective text)
     JOIN task_link l ON l.upstream_id = lost."taskId" JOIN task t ON t.id = l.task_id
     JOIN version v ON v.id = t.version_id JOIN project p ON p.id = t.project_id
     WHERE t.state <> 'offline' AND NOT EXISTS (SELECT FROM unnest($2::int[]) AS planned (id) WHERE planned.id = t.id)
       AND v.definition->'depends_on' @> jsonb_build_array(jsonb_build_object('output', lost.output))
     ORDER BY t.id`,
    [JSON.stringify(lost), [...overlay.tasks.keys()]],
  );
  const written = await stillWritten(
    db,
    overlay,
    [...new Set(found.map(({ output }) => output))],
    actor.environment,
  );
  const rows = groupBy(found, ({ id }) => id).map(
    (group) => group.find(({ output }) => !written.has(output)) ?? group[0],
  );
  refuseIfAny(
    rows.flatMap((row) => {
      const obstacle = obstacleTo(row, written.has(row.output), actor);
      return obstacle ? { message: obstacle } : [];
    }),
  );
  return groupBy(rows, ({ project, effective }) => `${project} ${effective}`).map((group) => ({
    project: group[0].project,
    effective: group[0].effective,
    tasks: group.map(({ id, name, definition }) => ({ id, name, definition })),
  }));
}
