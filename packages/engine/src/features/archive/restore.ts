import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import type { Project } from '../../database/entities/project';
import { requiresApproval } from '../../lifecycle/reads/approval-rule';
import type { ChangeKind } from '../../runtime/changes/kind';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { Confirmation } from '../../runtime/confirmation';
import { stopHalfPublished } from '../publishing/abandon';
import { carryOutPublish, type PublishBatch } from '../publishing/batches';
import { loadTasks, taskIdsOf } from '../publishing/candidates';
import { decidePublish, planPublish, type PublishDecision, type PublishPlan } from '../publishing/publish';
import { keysOf } from '../publishing/turn';
import { answerOf, type ProjectAnswer, projectOf, type ProjectRequest } from './answer';
import { reopen } from './archive';

export interface RestoreRequest extends ProjectRequest {
  keepOffline?: boolean;
}

interface Decision {
  projectId: number;
  pausedIds: number[];
  publish?: PublishDecision;
}

/** Publishes the tasks as they were. Gives the refusal if they no longer can be, as when an upstream has gone. */
async function planReturn(
  snapshot: Snapshot,
  project: Project,
  taskIds: number[],
  { actor }: RestoreRequest,
): Promise<PublishPlan | Refusal> {
  const stored = await loadTasks(snapshot, 't.id = ANY($1::int[])', [taskIds]);
  const tasks = stored.map(({ name, current }) => ({
    name,
    definition: current!.definition,
    meantUpstreams: taskIdsOf(current!.upstreams),
  }));
  const comment = serializeMessage(msg('project_restored'));
  const request = { project: project.name, tasks, actor, comment, effective: 'immediate' as const };
  return planPublish(snapshot, Object.assign({}, project, { archivedAt: null }), request).catch(
    (error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    },
  );
}

/** Opens an archived project again, and brings back the tasks of its own that the archive took offline. */
export const restoreChange: ChangeKind<RestoreRequest, ProjectAnswer, Decision, PublishBatch> = {
  name: 'project_restore',

  async plan(snapshot, request) {
    const project = await projectOf(snapshot, request);
    const { id: projectId, name } = project;
    const [archive] = await snapshot.query<{
      taskIds: number[];
      pausedIds: number[];
      isBeingDeleted: boolean;
    }>(
      `SELECT task_ids AS "taskIds", paused_ids AS "pausedIds", is_being_deleted AS "isBeingDeleted"
       FROM project_archive WHERE project_id = $1`,
      [projectId],
    );
    if (!archive) throw new Refusal('conflict', msg('project_not_archived', { name }));
    if (archive.isBeingDeleted) throw new Refusal('conflict', msg('project_half_deleted', { name }));
    const needsApproval = await requiresApproval(snapshot, projectId);
    const { taskIds, pausedIds } =
      request.keepOffline || needsApproval ? { taskIds: [], pausedIds: [] } : archive;
    const planned = taskIds.length > 0 ? await planReturn(snapshot, project, taskIds, request) : undefined;
    const [publish, refusal] = planned instanceof Refusal ? [undefined, planned] : [planned];
    const answer = answerOf(request, {
      effects: [
        msg('restore_opens'),
        taskIds.length > 0
          ? msg('restore_brings_back', { count: taskIds.length, paused: pausedIds.length })
          : msg(needsApproval ? 'restore_needs_approval' : 'restore_keeps_offline'),
      ],
      obstacles: refusal && [
        msg('restore_cannot_publish', { cause: refusal.problems[0]?.message ?? refusal.detail }),
      ],
    });
    const effect = `restore project ${projectId} archived at ${project.archivedAt} with ${taskIds.join()}`;
    return {
      answer: { ...answer, ...new Confirmation(request, snapshot.now).check(() => [effect]) },
      taskIds: publish?.taskIds ?? [],
      assumedTaskIds: publish?.assumedTaskIds,
      keys: publish?.keys ?? keysOf(project),
      decision: { projectId, pausedIds, publish: publish?.decision },
      batches: publish?.batches ?? [],
    };
  },

  async commit(tx, { projectId, pausedIds, publish }) {
    const decided = publish && (await decidePublish(tx, publish));
    // A publish leaves a paused task paused.
    await tx.query("UPDATE task SET state = 'paused' WHERE id = ANY($1::int[])", [pausedIds]);
    await reopen(tx, projectId);
    return { projectId, pausedIds: [], publish: decided };
  },

  carryOut: (tx, batch, change) =>
    carryOutPublish(tx, batch, { decision: change.decision.publish!, freeze: (ids) => change.freeze(ids) }),

  abandon: stopHalfPublished,
};
