import { isDeepStrictEqual } from 'node:util';
import { type EffectiveMode, type TaskDefinition, taskType } from '@daywheel/core/definition/task';
import { groupsByKey } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { nextMidnight } from '@daywheel/core/time/zone';
import type { Tx } from '../../lifecycle/tx';
import type { Candidate, StoredTask } from './candidates';

export interface Handover {
  /** By the id of a pruned task: the time before which its instances still run. */
  keptUntil: Map<number, number>;
  /** New tasks that start tomorrow whatever their mode, since at another time they would lose or double today's run. */
  deferred: Set<number>;
}

/** The database reorders an object's keys, so they are sorted. */
function codeOf(definition: TaskDefinition): string {
  const type = taskType(definition);
  return JSON.stringify([type, definition[type]], (_, value: unknown) =>
    value?.constructor === Object ? Object.entries(value).sort(([a], [b]) => a.localeCompare(b)) : value,
  );
}

/**
 * A push that prunes some tasks and adds others may be renaming them, so a pruned task runs until its successors
 * start. Its successors are the new tasks with the same code or, if there are none, all new tasks.
 */
export function planHandover(
  pruned: StoredTask[],
  candidates: Candidate[],
  modeOf: (candidate: Candidate) => EffectiveMode,
  now: number,
): Handover {
  const handover: Handover = { keptUntil: new Map(), deferred: new Set() };
  const newcomers = candidates.filter(
    ({ timing, state }) => timing && (state === 'draft' || state === 'offline'),
  );
  if (pruned.length === 0 || newcomers.length === 0) return handover;
  const byCode = groupsByKey(newcomers, ({ next }) => codeOf(next.definition));
  const isOneForOne = pruned.length === 1 && newcomers.length === 1;
  // A task that comes back online has its slots from now on, in either mode.
  const startsTomorrow = (task: Candidate): boolean =>
    task.state === 'draft' && (modeOf(task) === 'next_day' || handover.deferred.has(task.taskId));

  for (const { taskId, state, current } of pruned) {
    if (state === 'paused' || !current?.definition.schedule) continue;
    const { definition, timezone } = current;
    const heirs = byCode.get(codeOf(definition)) ?? (isOneForOne ? newcomers : undefined);
    const keepsTimes = ({ next }: Candidate): boolean =>
      next.timezone === timezone && isDeepStrictEqual(next.definition.schedule, definition.schedule);
    if (heirs && !heirs.some(keepsTimes)) {
      for (const heir of heirs) if (heir.state === 'draft') handover.deferred.add(heir.taskId);
    }
    handover.keptUntil.set(
      taskId,
      (heirs ?? newcomers).some(startsTomorrow) ? nextMidnight(now, timezone) : now,
    );
  }
  return handover;
}

/** Those of these tasks that have yet to start, and were added by a push whose pruned tasks run until then. */
export async function stillTakingOver(tx: Tx, candidates: Candidate[]): Promise<number[]> {
  const unstarted = candidates.filter(({ timeline: [first] }) => first && first.from > tx.now);
  if (unstarted.length === 0) return [];
  const rows = await tx.query<{ id: number }>(
    `SELECT t.id FROM task t JOIN version v ON v.task_id = t.id AND v.number = 1
     WHERE t.id = ANY($1::int[]) AND (t.project_id, v.created_at) IN (
       SELECT project_id, (SELECT max(at) FROM task_event WHERE task_id = pruned.id) FROM task pruned
       WHERE state = 'offline' AND (timeline->-1->>'from')::bigint > $2::bigint + 1)`,
    [unstarted.map(({ taskId }) => taskId), tx.now],
  );
  return idsOf(rows);
}
