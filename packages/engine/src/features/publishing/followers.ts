import type { Actor } from '@daywheel/core/actor';
import type { EffectiveMode, NamedTask } from '@daywheel/core/definition/task';
import { groupBy } from '@daywheel/core/group-by';
import { type Message, msg } from '@daywheel/core/messages/message';
import type { Tx } from '../../lifecycle/tx';
import { refuseIfAny } from './upstreams';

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
  tasks: NamedTask[];
}

interface Row extends NamedTask, LostOutput {
  project: string;
  projectId: number;
  isWritten: boolean;
}

function obstacleTo({ output, isWritten, projectId, project, name }: Row, actor: Actor): Message | null {
  const task = `${project}/${name}`;
  if (!isWritten) return msg('output_lost', { task, output });
  return actor.has('developer', projectId) ? null : msg('output_move_needs_role', { task, output, project });
}

/**
 * The online tasks that found their upstream by an output which has now left it. Left alone, they would start
 * after a task that no longer writes their data. Refuses if one of them cannot follow.
 */
export async function findFollowers(
  tx: Tx,
  lost: LostOutput[],
  publishedIds: number[],
  actor: Actor,
): Promise<Followers[]> {
  if (lost.length === 0) return [];
  const rows = await tx.query<Row>(
    `SELECT DISTINCT ON (t.id) t.name, v.definition, p.name AS project, p.id AS "projectId", lost.*, EXISTS (
       SELECT FROM version w JOIN task writer ON writer.id = w.task_id AND writer.version_id = w.id
       WHERE w.outputs && ARRAY[lost.output] AND w.outputs <> '{}' AND writer.state <> 'offline') AS "isWritten"
     FROM jsonb_to_recordset($1) AS lost ("taskId" int, output text, effective text)
     JOIN task_link l ON l.upstream_id = lost."taskId" JOIN task t ON t.id = l.task_id
     JOIN version v ON v.id = t.version_id JOIN project p ON p.id = t.project_id
     WHERE t.state <> 'offline' AND t.id <> ALL($2::int[])
       AND v.definition->'depends_on' @> jsonb_build_array(jsonb_build_object('output', lost.output))
     ORDER BY t.id, "isWritten"`,
    [JSON.stringify(lost), publishedIds],
  );
  refuseIfAny(
    rows.flatMap((row) => {
      const obstacle = obstacleTo(row, actor);
      return obstacle ? { message: obstacle } : [];
    }),
  );
  return groupBy(rows, ({ project, effective }) => `${project} ${effective}`).map((group) => ({
    project: group[0].project,
    effective: group[0].effective,
    tasks: group.map(({ name, definition }) => ({ name, definition })),
  }));
}
