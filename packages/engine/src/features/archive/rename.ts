import { idsOf } from '@daywheel/core/ids-of';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import type { Project } from '../../database/entities/project';
import { presentProjectName, withFormerName } from '../../lifecycle/reads/former-names';
import { PROJECT_COLUMNS } from '../../lifecycle/reads/projects';
import { type ChangeKind, StalePlan } from '../../runtime/changes/kind';
import { Confirmation } from '../../runtime/confirmation';
import { keysOf } from '../publishing/turn';
import { answerOf, type ProjectAnswer, projectOf, type ProjectRequest } from './answer';

export interface RenameRequest extends ProjectRequest {
  name: string;
  /** The projects, in whatever environment, of which the actor is an admin. Null for a site administrator. */
  administered: number[] | null;
}

interface Decision {
  ids: number[];
  old: string;
  name: string;
  actor: string;
}

export function environmentsOf(db: Queryable, name: string): Promise<Project[]> {
  return db.query(`SELECT ${PROJECT_COLUMNS} FROM project WHERE name = $1 ORDER BY environment`, [name]);
}

/** Tasks, dependencies and members refer to a project by its id, so only its own rows change. */
export const renameChange: ChangeKind<RenameRequest, ProjectAnswer, Decision, never> = {
  name: 'project_rename',

  async plan(snapshot, request) {
    const { name, administered, projectId, actor } = request;
    const { name: old } = await projectOf(snapshot, request);
    const rows = await environmentsOf(snapshot, old);
    if (administered && rows.some(({ id }) => !administered.includes(id)))
      throw new Refusal('forbidden', msg('project_rename_needs_admin'));
    const isTaken = (await environmentsOf(snapshot, name)).length > 0;
    const leadsTo = await presentProjectName(snapshot, name);
    const dependents = await snapshot.query<{ project: string; task: string }>(
      `SELECT DISTINCT p.name AS project, t.name AS task FROM task_link l JOIN task u ON u.id = l.upstream_id
         JOIN task t ON t.id = l.task_id JOIN project p ON p.id = t.project_id
       WHERE l.across_projects AND u.project_id = $1 AND t.state <> 'offline' ORDER BY 1, 2`,
      [projectId],
    );
    const environments = rows.map(({ environment }) => environment).join(', ');
    const answer = answerOf(request, {
      effects: [
        msg('project_rename_does', { old, name, environments }),
        msg('project_rename_keeps', { old }),
      ],
      obstacles: [
        isTaken && msg(name === old ? 'project_rename_same' : 'project_exists', { name }),
        // Whoever took it would get the pushes, signals and dependents that are meant for the other project.
        leadsTo !== name &&
          leadsTo !== old &&
          administered !== null &&
          msg('project_rename_old_name', { name }),
      ],
      dependents: dependents.map((task) => ({ ...task, fate: 'stays' })),
    });
    const effects = (): string[] => rows.map(({ id }) => `rename project ${id} from ${old} to ${name}`);
    return {
      answer: { ...answer, ...new Confirmation(request, snapshot.now).check(effects) },
      taskIds: [],
      keys: rows.flatMap(({ id, environment }) =>
        [old, name].flatMap((each) => keysOf({ id, environment, name: each })),
      ),
      decision: { ids: idsOf(rows), old, name, actor: actor.name },
      batches: [],
    };
  },

  async commit(tx, { ids, old, name, actor }) {
    const named = await tx.query<{ id: number }>('SELECT id FROM project WHERE name IN ($1, $2)', [
      old,
      name,
    ]);
    if (named.some(({ id }) => !ids.includes(id))) throw new StalePlan();
    // Tables that are only declared are known by their project's name, so they are read again.
    await tx.query(
      `WITH renamed AS (
         UPDATE project SET name = $2, former_names = ${withFormerName('name')} WHERE id = ANY($1::int[])
       ) INSERT INTO stale_tables (project_id, changed_by)
       SELECT id, $3 FROM unnest($1::int[]) AS p (id) WHERE EXISTS (SELECT FROM task_table WHERE project_id = p.id)
       ON CONFLICT (project_id) DO UPDATE SET revision = excluded.revision`,
      [ids, name, actor],
    );
    tx.signals.add('changed');
  },

  carryOut: () => Promise.resolve(),
};
