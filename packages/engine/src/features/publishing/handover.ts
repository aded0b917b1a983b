import { type EffectiveMode, taskType } from '@daywheel/core/definition/task';
import { groupBy, groupsByKey } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { nextScheduled } from '@daywheel/core/schedule/timeline';
import { localDate, nextMidnight, startOfDay } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import type { Candidate, Content, StoredTask } from './candidates';

export interface Handover {
  /** By the id of a pruned task: the time before which its instances still run. */
  keptUntil: Map<number, number>;
  /** New tasks that start tomorrow whatever their mode. */
  deferred: Set<number>;
  /** From this time on, the handover would be planned otherwise. */
  holdsUntil: number;
}

/** The database reorders an object's keys, so they are sorted. */
export function keyOf(data: unknown): string {
  return JSON.stringify(data, (_, value: unknown) =>
    value?.constructor === Object ? Object.entries(value).sort(([a], [b]) => a.localeCompare(b)) : value,
  );
}

const codeOf = ({ definition }: Content): string =>
  keyOf([taskType(definition), definition[taskType(definition)]]);
const timesOf = ({ timezone, definition, followed }: Content): string =>
  keyOf([timezone, followed ?? definition.schedule]);

/** Whether each of these tasks has a successor of its own that runs at the same times. */
function keepTheirTimes(tasks: StoredTask[], successors: Candidate[]): boolean {
  const before = groupsByKey(tasks, ({ current }) => timesOf(current!));
  const after = groupsByKey(successors, ({ next }) => timesOf(next));
  return [...before].every(([times, { length }]) => length <= (after.get(times)?.length ?? 0));
}

function firstDueToday({ timeline, current }: StoredTask, now: number): number {
  const { timezone } = current!;
  const first = nextScheduled(timeline, startOfDay(localDate(now, timezone), timezone) - 1);
  return first?.planTime ?? Infinity;
}

/** The tasks at either end of a dependency on one of these. */
async function linkedWith(db: Queryable, tasks: StoredTask[]): Promise<Set<number>> {
  const rows = await db.query<{ id: number }>(
    'SELECT unnest(ARRAY[task_id, upstream_id]) AS id FROM task_link WHERE upstream_id = ANY($1::int[])',
    [tasks.map(({ taskId }) => taskId)],
  );
  return new Set(idsOf(rows));
}

/** The project's tasks that have yet to start, and were added by a push whose pruned tasks run until then. */
async function stillTakingOver(db: Queryable, projectId: number, now: number): Promise<number[]> {
  const rows = await db.query<{ id: number }>(
    `SELECT t.id FROM task t JOIN version v ON v.task_id = t.id AND v.number = 1
     WHERE t.project_id = $1 AND (t.timeline->0->>'from')::bigint > $2 AND v.created_at IN (
       SELECT (SELECT max(at) FROM task_event WHERE task_id = pruned.id) FROM task pruned
       WHERE project_id = $1 AND state = 'offline' AND (timeline->-1->>'from')::bigint > $2::bigint + 1)`,
    [projectId, now],
  );
  return idsOf(rows);
}

/**
 * A push that prunes some tasks and adds others may be renaming them, so a pruned task runs until its successors
 * start. Its successors are the new tasks with the same code or, if there are none, those with no pruned task's code.
 * They start today only if that can neither lose nor double a run, nor leave a downstream waiting for a slot that ran
 * under the old name.
 */
export async function planHandover(
  db: Queryable,
  now: number,
  projectId: number,
  pruned: StoredTask[],
  candidates: Candidate[],
  modeOf: (candidate: Candidate) => EffectiveMode,
): Promise<Handover> {
  const handover: Handover = {
    keptUntil: new Map(),
    deferred: new Set(await stillTakingOver(db, projectId, now)),
    holdsUntil: Infinity,
  };
  const leaving = pruned.filter(({ state, current }) => state !== 'paused' && current?.definition.schedule);
  const newcomers = candidates.filter(
    ({ timing, state }) => timing && (state === 'draft' || state === 'offline'),
  );
  if (leaving.length === 0 || newcomers.length === 0) return handover;

  const linked = await linkedWith(db, leaving);
  const isLinked = ({ taskId }: StoredTask): boolean => linked.has(taskId);
  const isImmediate = (task: Candidate): boolean => modeOf(task) === 'immediate';
  const byCode = groupsByKey(newcomers, ({ next }) => codeOf(next));
  const oldCodes = new Set(leaving.map(({ current }) => codeOf(current!)));
  const rewritten = newcomers.filter(({ next }) => !oldCodes.has(codeOf(next)));
  const successorsOf = ({ current }: StoredTask): Candidate[] => byCode.get(codeOf(current!)) ?? rewritten;

  const groups = groupBy(leaving, (task) => successorsOf(task)[0]?.taskId).map((tasks) => {
    const successors = successorsOf(tasks[0]);
    // A task that comes back online has its slots from now on, in either mode.
    const unstarted = successors.filter(({ state }) => state === 'draft');
    const isSafe =
      unstarted.length === 0 || (unstarted.every(isImmediate) && keepTheirTimes(tasks, successors));
    return { tasks, unstarted, isSafe, isLinked: tasks.some(isLinked) };
  });
  // Tasks that depend on each other change over together, and only before any of them is due.
  const firstDue = leaving
    .filter(isLinked)
    .reduce((due, task) => Math.min(due, firstDueToday(task, now)), Infinity);
  const areLinksSafe =
    groups.every((group) => group.isSafe || !group.isLinked) &&
    candidates.filter(isLinked).every(isImmediate) &&
    firstDue > now;
  if (areLinksSafe) handover.holdsUntil = firstDue;

  for (const { tasks, unstarted, ...group } of groups) {
    const waits = unstarted.length > 0 && !(group.isLinked ? areLinksSafe : group.isSafe);
    for (const { taskId, current } of tasks)
      handover.keptUntil.set(taskId, waits ? nextMidnight(now, current!.timezone) : now);
    if (waits) for (const { taskId } of unstarted) handover.deferred.add(taskId);
  }
  return handover;
}

/** A task that is running today goes on waiting for the old name, so its change waits for tomorrow too. */
export function waitsForHandover({ deferred }: Handover, { taskId, state, next }: Candidate): boolean {
  const isOnline = state === 'scheduling' || state === 'paused';
  return (
    deferred.has(taskId) || (isOnline && next.upstreams.some((upstream) => deferred.has(upstream.taskId)))
  );
}
