import type { RunPreview, StartedRun } from '@daywheel/core/api/drafts';
import { MAX_RUN_DEPENDENCIES, MAX_RUN_TASKS } from '@daywheel/core/limits';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { rangeAt } from '@daywheel/core/schedule/slot-range';
import { slotsOverlapping } from '@daywheel/core/schedule/timeline';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { createRunGroup, OF_RUN_GROUP } from '../../lifecycle/run-groups';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../../runtime/engine';
import { createInstances, type NewInstance } from '../../scheduling/generation/create-instances';
import { checkSharedParams, shareParams } from '../../scheduling/generation/shared-params';
import { loadBelow, loadMembers, type Member, pathOf, refuseIfShutOut } from '../backfill/members';
import { manualSlot, planManual, type PlannedRun, planTimeOf, type RunRequest } from '../publishing/run-now';

export interface StartRequest extends RunRequest {
  /** The paths of the tasks below it, if they were shown to whoever asks. */
  downstream?: boolean | string[];
  key?: string;
}

const tooLarge = (): Refusal =>
  new Refusal(
    'too_large',
    msg('run_too_large', { tasks: MAX_RUN_TASKS, dependencies: MAX_RUN_DEPENDENCIES }),
  );

// The recursion stops at the limit, so a request for a vast graph does not hold the writer.
const TOO_MANY = `WITH RECURSIVE below (id) AS (
    SELECT $1::int UNION SELECT unnest(ARRAY(
      SELECT task_id FROM task_link WHERE upstream_id = below.id
        AND (SELECT state <> 'offline' FROM task WHERE id = task_id) LIMIT ${MAX_RUN_TASKS})) FROM below
  ) SELECT FROM below OFFSET ${MAX_RUN_TASKS} LIMIT 1`;

/** The task and the online tasks below it, each after its upstreams. */
async function chooseMembers(db: Queryable, { taskId, downstream, actor }: StartRequest): Promise<Member[]> {
  const [root] = await loadMembers(db, [taskId]);
  if (!root) throw new Refusal('conflict', msg('draft_runs_alone'));
  if ((await db.query(TOO_MANY, [taskId])).length > 0) throw tooLarge();
  const below = await loadBelow(db, root);
  const barred = below.find(({ projectId }) => !actor.has('operator', projectId));
  if (barred) throw new Refusal('forbidden', msg('run_needs_operator', { project: barred.project }));
  const paths = below.map((member) => pathOf(member, root));
  if (Array.isArray(downstream) && downstream.toSorted().join() !== paths.sort().join())
    throw new Refusal('conflict', msg('run_downstream_changed'));
  await refuseIfShutOut(db, root, [root, ...below]);
  return [root, ...below];
}

type Timed = Pick<TaskDefinition, 'schedule' | 'external'>;

async function loadTimed(db: Queryable, versionIds: number[]): Promise<Map<number, Timed>> {
  const rows = await db.query<{ id: number; timed: Timed }>(
    `SELECT id, /* not null */ jsonb_strip_nulls(jsonb_build_object(
       'schedule', coalesce(followed_schedule, definition->'schedule'), 'external', definition->'external')) AS timed
     FROM version WHERE id = ANY($1::int[])`,
    [versionIds],
  );
  return new Map(rows.map(({ id, timed }) => [id, timed]));
}

/** An external task could never be completed if no signal can name the plan time. */
function checkExternal({ name, timeline, timezone }: Member, isRoot: boolean, planTime: number): void {
  if (isRoot) throw new Refusal('conflict', msg('external_not_run'));
  if (slotsOverlapping(timeline, planTime, planTime + 1).length === 0)
    throw new Refusal(
      'invalid',
      msg('no_slot_for_signal', { task: name, time: formatTime(planTime, timezone) }),
    );
}

/** Each instance waits for its upstreams in the group, and for nothing outside it. */
async function planWithDownstream(db: Queryable, now: number, request: StartRequest): Promise<PlannedRun> {
  const members = await chooseMembers(db, request);
  const versionIds = members.map(({ versionId }) => versionId);
  await checkSharedParams(db, versionIds, request.params);
  const timed = await loadTimed(db, versionIds);
  const planTime = planTimeOf(request, now, members[0]!.timezone);
  const inside = new Set(members.map(({ taskId }) => taskId));
  const instances = members.map((template, at): NewInstance => {
    const definition = timed.get(template.versionId)!;
    if (definition.external) checkExternal(template, at === 0, planTime);
    const upstreamIds = new Set(
      template.upstreams.map(({ taskId }) => taskId).filter((id) => inside.has(id)),
    );
    const edges = [...upstreamIds].map((upstreamId) => ({
      ...rangeAt(planTime),
      upstreamId,
      missing: false,
      onPrevious: false,
    }));
    return { template, slot: manualSlot(definition, planTime, template.timezone), edges, paused: false };
  });
  if (instances.reduce((sum, { edges }) => sum + edges.length, 0) > MAX_RUN_DEPENDENCIES) throw tooLarge();
  return {
    tasks: members.map(({ project, name }) => ({ project, task: name })),
    async start(tx) {
      const ids = await createInstances(tx, instances, {
        runGroup: await createRunGroup(tx, 'manual'),
        early: true,
        cause: { cause: 'run_now', actor: request.actor.name },
      });
      await shareParams(tx, ids, request.params);
      return ids[0]!;
    },
  };
}

const planRun = (db: Queryable, now: number, request: StartRequest): Promise<PlannedRun> =>
  (request.downstream ? planWithDownstream : planManual)(db, now, request);

const KEYED = `SELECT /* not null */ i.id FROM run_group g, LATERAL (
  SELECT id FROM instance WHERE ${OF_RUN_GROUP} g.id AND task_id = g.task_id OFFSET 0) i WHERE g.task_id = $1 AND g.key = $2`;

async function storeKey(tx: Tx, id: number, taskId: number, key: string): Promise<void> {
  // Retention removes a group some time after its instances.
  await tx.query('UPDATE run_group SET key = NULL WHERE task_id = $1 AND key = $2', [taskId, key]);
  await tx.query(
    'UPDATE run_group SET task_id = $2, key = $3 WHERE id = (SELECT run_group_id FROM instance WHERE id = $1)',
    [id, taskId, key],
  );
}

/** The first instance of the run that this key has started. */
async function findKeyed(db: Queryable, { taskId, key }: StartRequest): Promise<number | undefined> {
  return key === undefined ? undefined : (await db.query<{ id: number }>(KEYED, [taskId, key]))[0]?.id;
}

async function countBelow(tx: Tx, id: number): Promise<number> {
  const [group] = await tx.query<{ count: number }>(
    `SELECT count(*) FROM instance WHERE ${OF_RUN_GROUP} (SELECT run_group_id FROM instance WHERE id = $1)`,
    [id],
  );
  return group!.count - 1;
}

/** Starts a manual run, unless the task has had one with this key. */
export function startRun(engine: Engine, request: StartRequest): Promise<StartedRun> {
  return engine.transact(async (tx) => {
    const first = await findKeyed(tx, request);
    if (first !== undefined) return { id: first, below: await countBelow(tx, first), repeated: true };
    const run = await planRun(tx, tx.now, request);
    const id = await run.start(tx);
    if (request.key !== undefined) await storeKey(tx, id, request.taskId, request.key);
    return { id, below: run.tasks.length - 1, repeated: false };
  });
}

/** Refuses what `startRun` would, and starts nothing. */
export async function previewRun(engine: Engine, request: StartRequest): Promise<RunPreview> {
  const first = await findKeyed(engine, request);
  if (first !== undefined) return { tasks: [], repeats: first };
  return { tasks: (await planRun(engine, engine.clock.now(), request)).tasks, repeats: null };
}
