import type { Finding, FindingKind } from '@daywheel/core/api/diagnosis';
import { groupBy } from '@daywheel/core/group-by';
import { rangeAt, type SlotRange, unionOf } from '@daywheel/core/schedule/slot-range';
import type { Queryable } from '../../database/connection';
import type { Named } from '../../lifecycle/reads/subjects';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import type { DiagnosedInstance, Waiter } from './diagnosed-instances';

export type TaskNames = Pick<Named, 'taskId' | 'projectId' | 'project' | 'task' | 'timezone'>;

/** Slots of one task that are held back in the same way. It becomes a finding once it is described. */
export interface Obstacle extends TaskNames, Pick<Finding, 'fold'> {
  kind: FindingKind;
  /** In order, as are the instances. */
  slots: SlotRange[];
  /** Empty for slots that have none. */
  instances: DiagnosedInstance[];
  /** Instances that wait for these slots directly, and could go on without them. */
  waiters: Waiter[];
  generation?: { dueAt: number | null; error: string | null };
}

export interface Held {
  instance: DiagnosedInstance;
  kind: FindingKind;
}

/** Folds instances by task, kind and state. */
export function foldInstances(held: Held[]): Obstacle[] {
  const inOrder = held.toSorted((a, b) => a.instance.planTime - b.instance.planTime);
  return groupBy(inOrder, ({ instance, kind }) => `${instance.taskId} ${kind} ${instance.reason}`).map(
    (group) =>
      obstacleOf(
        group[0].kind,
        group.map(({ instance }) => instance),
      ),
  );
}

export function obstacleOf(kind: FindingKind, instances: DiagnosedInstance[]): Obstacle {
  const { taskId, projectId, project, task, timezone } = instances[0]!;
  const slots = instances.map(({ planTime }) => rangeAt(planTime));
  return { kind, taskId, projectId, project, task, timezone, slots, instances, waiters: [] };
}

/** A dependency on slots that have no instance. */
export interface AbsentSlots extends SlotRange {
  waiterId: number;
  taskId: number;
  runGroupId: number;
  missing: boolean;
}

/** All of those but the waiter, from the stretch `d`. */
export const ABSENT_COLUMNS = `d.upstream_id AS "taskId", d.awaited_time AS first, d.step, d.slots AS count,
  d.run_group_id AS "runGroupId", d.missing`;

interface AbsentTask extends TaskNames {
  generatedUntil: number | null;
  dueAt: number | null;
  error: string | null;
}

/** Folds slots by task. One that generation has gone past will never come, and so is missing too. */
export async function foldAbsent(
  db: Queryable,
  slots: AbsentSlots[],
): Promise<(Obstacle & { waiterIds: number[] })[]> {
  if (slots.length === 0) return [];
  const rows = await db.query<AbsentTask>(
    `SELECT t.id AS "taskId", t.project_id AS "projectId", p.name AS project, t.name AS task, v.timezone,
       t.generated_until AS "generatedUntil", t.generate_due_at AS "dueAt", t.generation_error AS error
     FROM task t JOIN version v ON v.id = t.version_id JOIN project p ON p.id = t.project_id WHERE t.id = ANY($1::int[])`,
    [[...new Set(slots.map(({ taskId }) => taskId))]],
  );
  const tasks = new Map(rows.map((row) => [row.taskId, row]));
  const kindOf = ({ taskId, first, runGroupId, missing }: AbsentSlots): FindingKind =>
    runGroupId === SCHEDULE_GROUP && (missing || first < (tasks.get(taskId)!.generatedUntil ?? Infinity))
      ? 'missing'
      : 'not_generated';

  return groupBy(slots, (slot) => `${slot.taskId} ${kindOf(slot)}`).map((group) => {
    const { taskId, projectId, project, task, timezone, dueAt, error } = tasks.get(group[0].taskId)!;
    const kind = kindOf(group[0]);
    return {
      kind,
      taskId,
      projectId,
      project,
      task,
      timezone,
      slots: unionOf(group),
      instances: [],
      waiters: [],
      waiterIds: [...new Set(group.map(({ waiterId }) => waiterId))],
      generation:
        kind === 'not_generated' && group[0].runGroupId === SCHEDULE_GROUP ? { dueAt, error } : undefined,
    };
  });
}
