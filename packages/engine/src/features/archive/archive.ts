import type { Actor } from '@daywheel/core/actor';
import type { Dependent } from '@daywheel/core/api/project-changes';
import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import type { Queryable } from '../../database/connection';
import { refuseIfArchived } from '../../lifecycle/reads/projects';
import { OF_RUN_GROUP } from '../../lifecycle/run-groups';
import type { Tx } from '../../lifecycle/tx';
import { type ChangeKind, StalePlan } from '../../runtime/changes/kind';
import { act as actOnBackfill, type Action as BackfillAction } from '../backfill/actions';
import { actionsOn, movesOf } from '../operations/actions';
import { planFollowing, planOffline } from '../operations/on-tasks';
import { type Context, operationKind, type Prepared } from '../operations/plan';
import { withoutInferredLinks } from '../operations/tag-links';
import { loadTasksAndBelow, type TaskNode } from '../operations/task-graph';
import { keysOf } from '../publishing/turn';
import { answerOf, type ProjectAnswer, projectOf, type ProjectRequest } from './answer';
import { requirersOf } from './requirers';

export interface ArchiveRequest extends ProjectRequest {
  /** Takes other projects' tasks that depend on it offline too. */
  downstream?: boolean;
  /** For the history of its tasks. */
  comment?: string;
}

const TASKS_NAMED = 10;

/** A backfill or a manual run that has something left to do in the project. */
interface RunGroup {
  id: number;
  isBackfill: boolean;
  /** Cancelling it needs a role in each of these. */
  projectIds: number[];
}

function unfinishedRuns(db: Queryable, projectId: number): Promise<RunGroup[]> {
  return db.query(
    `SELECT /* not null */ g.id, b.id IS NOT NULL AS "isBackfill", /* not null */ coalesce(b.project_ids, ARRAY(
       SELECT DISTINCT project_id FROM instance WHERE ${OF_RUN_GROUP} g.id AND state BETWEEN 'waiting' AND 'paused'
     )) AS "projectIds" FROM (
       SELECT run_group_id FROM instance WHERE project_id = $1 AND kind IN ('backfill', 'manual') AND parent_id IS NULL
         AND state BETWEEN 'waiting' AND 'paused' AND NOT (state = 'running' AND called_off)
       UNION SELECT id FROM backfill b WHERE $1 = ANY(project_ids) AND (EXISTS (SELECT FROM backfill_batch WHERE backfill_id = b.id)
         OR project_id = $1 AND status IN ('running', 'paused')
           AND EXISTS (SELECT FROM instance WHERE ${OF_RUN_GROUP} b.id AND state BETWEEN 'waiting' AND 'paused'))
     ) g (id) LEFT JOIN backfill b USING (id) ORDER BY 1`,
    [projectId],
  );
}

export async function countRunning(db: Queryable, projectId: number): Promise<number> {
  const [running] = await db.query<{ count: number }>(
    `SELECT count(*)::int AS count FROM task_instance
     WHERE state = 'running' AND task_id = ANY(ARRAY(SELECT id FROM task WHERE project_id = $1))`,
    [projectId],
  );
  return running!.count;
}

/** What becomes of the online tasks of other projects that lie below the project's own. */
async function judgeDependents(
  db: Queryable,
  tasks: TaskNode[],
  own: Set<number>,
  { downstream, actor }: ArchiveRequest,
): Promise<(TaskNode & Dependent & { isNamed: boolean })[]> {
  const isDirect = ({ upstreams }: TaskNode): boolean => upstreams.some((id) => own.has(id));
  const byHand = new Set(idsOf((await withoutInferredLinks(db, tasks, own)).filter(isDirect)));
  return tasks
    .filter((task) => !own.has(task.id) && (downstream || isDirect(task)))
    .map((task) => ({
      ...task,
      fate: downstream ? 'goes_offline' : byHand.has(task.id) ? 'blocks' : 'lets_go',
      isNamed: isDirect(task) || actor.has('viewer', task.projectId),
    }));
}

const isBarred = (actor: Actor, projectIds: number[]): boolean =>
  projectIds.some((id) => !actor.has('operator', id));

interface Findings {
  answer: ProjectAnswer;
  runs: RunGroup[];
}

async function prepare(context: Context, request: ArchiveRequest): Promise<Prepared<Findings>> {
  const { db, actor } = context;
  const { projectId, downstream } = request;
  const online = await db.query<{ id: number }>(
    "SELECT id FROM task WHERE project_id = $1 AND state IN ('scheduling', 'paused')",
    [projectId],
  );
  const tasks = await loadTasksAndBelow(db, idsOf(online));
  const dependents = await judgeDependents(db, tasks, new Set(idsOf(online)), request);
  const blockers = dependents
    .filter(({ fate }) => fate === 'blocks')
    .map((one) => `${one.project}/${one.task}`);
  const taskIds = idsOf(downstream ? tasks : online);
  const plan = await planOffline(context, taskIds, {});
  const following =
    downstream || blockers.length > 0 ? undefined : await planFollowing(context, tasks, taskIds);
  // A failure is alerted at once, where a wait would go unnoticed for days.
  const stranded = blockers.length > 0 ? [] : plan.stranded!;
  const failing = stranded.filter(
    (one) => one.projectId !== projectId && one.state === 'waiting' && !following?.superseded.has(one.id),
  );
  const moves = movesOf(failing, { state: 'failed', reason: 'wait_timeout' });
  plan.actions.push(...actionsOn(moves, (some) => ({ do: 'move', moves: some })));

  const runs = await unfinishedRuns(db, projectId);
  const backfills = runs.filter(({ isBackfill }) => isBackfill).length;
  const barred = runs.filter(({ projectIds }) => isBarred(actor, projectIds));
  const listed = new Set(idsOf(dependents));
  const requirers = (await requirersOf(db, projectId))
    .filter(({ id }) => !listed.has(id))
    .map((workflow) => ({ ...workflow, fate: 'requires' as const }));
  const running = await countRunning(db, projectId);
  const named = { items: blockers.slice(0, TASKS_NAMED), more: blockers.length - TASKS_NAMED };
  const answer = answerOf(request, {
    effects: [
      msg('archive_takes_offline', {
        count: taskIds.length,
        instances: plan.touched.length + plan.unlisted!,
      }),
      backfills > 0 && msg('archive_cancels_backfills', { count: backfills }),
      runs.length > backfills && msg('archive_cancels_runs', { count: runs.length - backfills }),
      running > 0 && msg('archive_lets_finish', { count: running }),
      failing.length > 0 && msg('archive_fails_waiting', { count: failing.length }),
      msg('archive_keeps'),
    ],
    obstacles: [
      blockers.length > 0 && msg('archive_has_dependents', { tasks: msg('list_and_more', named) }),
      Boolean(downstream) &&
        dependents.some((one) => isBarred(actor, [one.projectId])) &&
        msg('archive_needs_operator'),
      ...barred.map(({ id, isBackfill }) => isBackfill && msg('archive_has_backfill', { id })),
      barred.some(({ isBackfill }) => !isBackfill) && msg('archive_has_run'),
    ],
    dependents: [...dependents.filter(({ isNamed }) => isNamed), ...requirers].map(
      ({ project, task, fate }) => ({ project, task, fate }),
    ),
    total: dependents.length + requirers.length,
  });
  return {
    cause: 'archive',
    plan,
    following,
    outcome: { answer, runs },
    effects: [
      `archive project ${projectId}`,
      ...taskIds.map((id) => `offline task ${id}`),
      ...[...dependents, ...requirers].map(({ id, fate }) => `${fate} task ${id}`),
      ...failing.map(({ taskId }) => `strand task ${taskId}`),
      ...runs.map(({ id }) => `cancel run ${id}`),
    ],
    taskIds,
    assumedTaskIds: idsOf(tasks),
  };
}

const offline = operationKind('project_archive', prepare);

type Offline = Parameters<typeof offline.carryOut>;

interface Decision {
  projectId: number;
  runIds: number[];
  offline: Offline[2]['decision'];
}

interface CancelBatch {
  job: 'cancel';
  id: number;
  action: BackfillAction;
}

/** A manual run's instances are dropped as a backfill's are. */
async function cancel(tx: Tx, batch: CancelBatch, cause: Cause): Promise<CancelBatch | void> {
  const action = await actOnBackfill(tx, batch.action, { id: batch.id, kill: false, latest: false, cause });
  return action ? { ...batch, action } : undefined;
}

async function setStatus(
  tx: Tx,
  ids: number[],
  status: 'cancelling' | 'cancelled' | 'paused',
): Promise<void> {
  await tx.query('UPDATE backfill SET status = $2 WHERE id = ANY($1::bigint[])', [ids, status]);
  tx.signals.add('changed');
}

/** Takes a project's tasks offline, cancels its backfills and runs, and closes it to pushes and runs. */
export const archiveChange: ChangeKind<ArchiveRequest, ProjectAnswer, Decision, Offline[1] | CancelBatch> = {
  name: 'project_archive',

  async plan(snapshot, request) {
    const project = await projectOf(snapshot, request);
    refuseIfArchived(project);
    const comment = serializeMessage(msg('with_project', { name: project.name }));
    const plan = await offline.plan(snapshot, { ...request, comment });
    const { answer, runs, fingerprint } = plan.answer;
    const runIds = idsOf(runs);
    const left = await snapshot.query<{ taskId: number; count: number }>(
      `SELECT task_id AS "taskId", count(*)::int AS count FROM instance
       WHERE ${OF_RUN_GROUP} ANY($1::bigint[]) AND state BETWEEN 'waiting' AND 'paused' GROUP BY 1`,
      [runIds],
    );
    snapshot.weigh(left.reduce((sum, { count }) => sum + count, 0));
    const cancels = runIds.flatMap((id) =>
      (['drop', 'discard runs'] as const).map((deed): CancelBatch => ({
        job: 'cancel',
        id,
        action: { do: deed },
      })),
    );
    return {
      ...plan,
      answer: { ...answer, fingerprint },
      taskIds: [...plan.taskIds, ...left.map(({ taskId }) => taskId)],
      keys: [...(plan.keys ?? []), ...keysOf(project), ...runIds.map((id) => `backfill ${id}`)],
      decision: { projectId: project.id, runIds, offline: plan.decision },
      batches: [...cancels, ...plan.batches],
    };
  },

  async commit(tx, decision) {
    const { projectId, runIds } = decision;
    if ((await unfinishedRuns(tx, projectId)).some(({ id }) => !runIds.includes(id))) throw new StalePlan();
    const decided = await offline.commit!(tx, decision.offline);
    await tx.query(
      `WITH closed AS (UPDATE project SET archived_at = $2 WHERE id = $1)
       INSERT INTO project_archive (project_id, task_ids, paused_ids)
       SELECT $1, ARRAY(SELECT id FROM task WHERE project_id = $1 AND state IN ('scheduling', 'paused')),
         ARRAY(SELECT id FROM task WHERE project_id = $1 AND state = 'paused')`,
      [projectId, tx.now],
    );
    await setStatus(tx, runIds, 'cancelling');
    return { ...decision, offline: decided ?? decision.offline };
  },

  carryOut(tx, batch, change) {
    const { offline: decision } = change.decision;
    if (!Array.isArray(batch) && batch.job === 'cancel') return cancel(tx, batch, decision.cause);
    return offline.carryOut(tx, batch, { decision, freeze: (ids) => change.freeze(ids) });
  },

  finish: (tx, { runIds }) => setStatus(tx, runIds, 'cancelled'),

  // Some of its tasks may still be online, so it is open again, and can be archived anew.
  async abandon(tx, change) {
    const { projectId, runIds, offline: decision } = change.decision;
    await offline.abandon!(tx, { ...change, decision });
    await setStatus(tx, runIds, 'paused');
    await reopen(tx, projectId);
  },
};

export async function reopen(tx: Tx, projectId: number): Promise<void> {
  await tx.query(
    `WITH forgotten AS (DELETE FROM project_archive WHERE project_id = $1)
     UPDATE project SET archived_at = NULL WHERE id = $1`,
    [projectId],
  );
  tx.signals.add('changed');
}
