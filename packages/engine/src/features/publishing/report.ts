import type { PlanTimes, TaskChange } from '@daywheel/core/api/publish-preview';
import type { EffectiveMode } from '@daywheel/core/definition/task';
import { writeTaskFile } from '@daywheel/core/definition/task-file';
import { groupsByKey } from '@daywheel/core/group-by';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { type Message, msg } from '@daywheel/core/messages/message';
import { nextScheduled } from '@daywheel/core/schedule/timeline';
import { formatTime } from '@daywheel/core/time/zone';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import type { Moved } from '../../lifecycle/transitions/move';
import type { Tx } from '../../lifecycle/tx';
import { type Candidate, type Content, isChanged, type StoredTask } from './candidates';
import { missingAfterOffline, missingAfterPublish } from './missing';
import type { Retimed, Retiming } from './retime';
import type { Overdue } from './take-effect';

const TIMES_SHOWN = 5;
/** Nobody reads more diffs than this, and writing YAML is slow. */
const DIFFS_SHOWN = 200;

export interface Published {
  candidate: Candidate;
  version: number;
  effective: EffectiveMode;
  missedSlots: number[];
  retiming: Retiming;
  notes: Message[];
}

export function planTimes(items: ({ planTime: number } | number)[], zone: string): PlanTimes {
  const first = items
    .slice(0, TIMES_SHOWN)
    .map((item) => formatTime(typeof item === 'number' ? item : item.planTime, zone));
  return { count: items.length, first };
}

function groupByTask<Row extends { taskId: number }>(rows: Row[]): (taskId: number) => Row[] {
  const groups = groupsByKey(rows, ({ taskId }) => taskId);
  return (taskId) => groups.get(taskId) ?? [];
}

function onOldCode(tx: Tx, taskIds: number[]): Promise<{ taskId: number; planTime: number }[]> {
  return tx.query(
    `SELECT t.id AS "taskId", i.plan_time AS "planTime" FROM task t
     JOIN task_instance i ON i.task_id = t.id AND i.plan_time > $2 AND i.run_group_id = ${SCHEDULE_GROUP}
     WHERE t.id = ANY($1::int[]) AND i.version_id <> t.version_id AND i.state IN ('waiting', 'paused') ORDER BY 2`,
    [taskIds, tx.now],
  );
}

function firstRunNote({ retiming: { timeline, changedFrom, timezone } }: Published): Message[] {
  if (!timeline.at(-1)?.timing) return [];
  const first = nextScheduled(timeline, changedFrom - 1);
  return [
    first
      ? msg('first_run_planned', { time: formatTime(first.planTime, timezone) })
      : msg('schedule_has_ended'),
  ];
}

function changeOf(candidate: Candidate): TaskChange['change'] {
  if (!candidate.current) return 'new';
  if (candidate.state === 'offline') return 'back_online';
  return isChanged(candidate) ? 'changed' : 'in_effect';
}

function stillToRun(tx: Tx, taskIds: number[]): Promise<{ taskId: number; planTime: number }[]> {
  return tx.query(
    `SELECT task_id AS "taskId", plan_time AS "planTime" FROM task_instance
     WHERE task_id = ANY($1::int[]) AND run_group_id = ${SCHEDULE_GROUP} AND state IN ('waiting', 'queued', 'retrying')
     ORDER BY 2`,
    [taskIds],
  );
}

function handoverNote({ count, first }: PlanTimes): Message[] {
  if (count === 0) return [];
  return [msg('may_be_renamed', { count, first: first[0]! })];
}

export async function describePublished(
  tx: Tx,
  projectId: number,
  published: Published[],
  retimed: Retimed[],
  repaired: Overdue[],
): Promise<Untranslated<TaskChange>[]> {
  const taskIds = retimed.map(({ taskId }) => taskId);
  const oldCodeOf = groupByTask(await onOldCode(tx, taskIds));
  const repairedOf = groupByTask(repaired);
  const missingOf = await missingAfterPublish(tx, projectId, published);

  return tx.map(published, (task, at) => {
    const { taskId, name, current, next } = task.candidate;
    const { added, removed } = retimed[at]!;
    const updated = [...repairedOf(taskId), ...retimed[at]!.updated.map(({ slot }) => slot)];
    const yaml = (content: Content | null): string | null =>
      content && at < DIFFS_SHOWN ? writeTaskFile([{ name, definition: content.definition }]) : null;
    return {
      task: name,
      change: changeOf(task.candidate),
      version: task.version,
      effective: task.effective,
      before: yaml(current),
      after: yaml(next),
      filesChanged: current !== null && current.bundleHash !== next.bundleHash,
      added: planTimes(added, next.timezone),
      updated: planTimes(updated, next.timezone),
      removed: planTimes(removed, next.timezone),
      keepOldCode: planTimes(oldCodeOf(taskId), next.timezone),
      missedSlots: planTimes(task.missedSlots, next.timezone),
      missingUpstreams: missingOf.get(taskId) ?? [],
      notes: [...(added.length + updated.length === 0 ? firstRunNote(task) : []), ...task.notes],
    };
  });
}

export async function describePruned(
  tx: Tx,
  projectId: number,
  pruned: StoredTask[],
  skipped: Moved[],
): Promise<Untranslated<TaskChange>[]> {
  const taskIds = pruned.map(({ taskId }) => taskId);
  const missingOf = await missingAfterOffline(tx, projectId, taskIds);
  const keptOf = groupByTask(await stillToRun(tx, taskIds));
  const skippedOf = groupByTask(skipped.toSorted((a, b) => a.planTime - b.planTime));
  const none = planTimes([], 'UTC');
  return pruned.map(({ taskId, name, number, current }) => ({
    task: name,
    change: 'offline',
    version: number!,
    effective: 'immediate',
    before: null,
    after: null,
    filesChanged: false,
    added: none,
    updated: none,
    removed: planTimes(skippedOf(taskId), current!.timezone),
    keepOldCode: none,
    missedSlots: none,
    missingUpstreams: missingOf.get(taskId) ?? [],
    notes: handoverNote(planTimes(keptOf(taskId), current!.timezone)),
  }));
}
