import { idsOf } from '@daywheel/core/ids-of';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { requiresApproval } from '../../lifecycle/reads/approval-rule';
import { type ChangeKind, StalePlan } from '../../runtime/changes/kind';
import { IN_PLACE_ITEMS } from '../../runtime/changes/snapshot';
import { Confirmation } from '../../runtime/confirmation';
import { keysOf } from '../publishing/turn';
import { answerOf, type ProjectAnswer, projectOf, type ProjectRequest } from './answer';
import { countRunning } from './archive';
import { type Doomed, removeRest, type Step, STEPS, takeStep } from './removal';

interface Size {
  instances: number;
  credentials: number;
  channels: number;
  members: number;
  pools: string[];
  hasOtherEnvironments: boolean;
}

const SIZE = `SELECT (SELECT coalesce(sum(count), 0)::bigint FROM tally WHERE project_id = $1) AS instances,
  (SELECT count(*) FROM project_credential WHERE project_id = $1) AS credentials,
  (SELECT count(*) FROM channel WHERE project_id = $1) AS channels,
  (SELECT count(*) FROM member WHERE project_id = $1) AS members,
  ARRAY(SELECT name FROM pool WHERE project_ids = ARRAY[$1::int] ORDER BY name) AS pools,
  EXISTS (SELECT FROM project WHERE name = $2 AND id <> $1) AS "hasOtherEnvironments"`;

/** Its tasks are frozen meanwhile, and the project's own row goes last. So one that is abandoned can be asked for again. */
export const deleteChange: ChangeKind<ProjectRequest, ProjectAnswer, Doomed, Step> = {
  name: 'project_delete',

  async plan(snapshot, request) {
    // However small the project, its steps would overfill one turn.
    if (!request.dryRun) snapshot.weigh(IN_PLACE_ITEMS + 1);
    const project = await projectOf(snapshot, request);
    const { id: projectId, name, archivedAt } = project;
    if (archivedAt === null) throw new Refusal('conflict', msg('delete_needs_archive', { name }));
    const tasks = await snapshot.query<{ id: number }>('SELECT id FROM task WHERE project_id = $1', [
      projectId,
    ]);
    const [size] = await snapshot.query<Size>(SIZE, [projectId, name]);
    const { instances, pools, hasOtherEnvironments, ...settings } = size!;
    const running = await countRunning(snapshot, projectId);
    const answer = answerOf(request, {
      effects: [
        msg('delete_removes', { tasks: tasks.length, instances }),
        msg('delete_removes_settings', settings),
        pools.length > 0 && msg('delete_closes_pools', { pools: pools.join(', ') }),
        hasOtherEnvironments && msg('delete_leaves_environments'),
        msg('delete_is_final'),
      ],
      obstacles: [
        running > 0 && msg('delete_has_running', { count: running }),
        (await requiresApproval(snapshot, projectId)) && msg('delete_needs_no_approval'),
      ],
    });
    const effect = `delete project ${projectId} archived at ${archivedAt} with ${tasks.length} tasks`;
    return {
      answer: { ...answer, ...new Confirmation(request, snapshot.now).check(() => [effect]) },
      taskIds: idsOf(tasks),
      keys: keysOf(project),
      decision: { projectId, actor: request.actor.name },
      batches: STEPS.map((step) => ({ name: step })),
    };
  },

  async commit(tx, { projectId }) {
    if ((await countRunning(tx, projectId)) > 0 || (await requiresApproval(tx, projectId)))
      throw new StalePlan();
    await tx.query('UPDATE project_archive SET is_being_deleted = true WHERE project_id = $1', [projectId]);
  },

  carryOut: (tx, step, { decision }) => takeStep(tx, step, decision),

  finish: (tx, { projectId }) => removeRest(tx, projectId),
};
