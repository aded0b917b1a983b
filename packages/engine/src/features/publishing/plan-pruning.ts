import type { PlanTimes } from '@daywheel/core/api/publish-preview';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { chunk } from 'es-toolkit/array/chunk';
import { ENDED } from '../../database/ended-states';
import type { Snapshot } from '../../runtime/changes/snapshot';
import type { StoredTask } from './candidates';
import { planTimes } from './plan-times';
import { INSTANCES_IN_WINDOWS, type Window, windowColumns, windowsOver } from './windows';

const TASKS_AT_ONCE = 200;
/** Skipping an instance writes its history too, and looks at its downstream. */
const SKIP_COST = 2;

export interface Pruned {
  task: StoredTask;
  /** It still runs its instances that are planned before this time. */
  keptUntil: number | undefined;
  skipped: PlanTimes;
  kept: PlanTimes;
  windows: Window[];
}

interface Unended {
  taskId: number;
  instances: [planTime: number, state: InstanceState][];
}

/** What becomes of the unended instances of tasks that go offline. */
export async function planPruning(
  snapshot: Snapshot,
  tasks: StoredTask[],
  kept: Map<number, number>,
): Promise<Pruned[]> {
  const pruned: Pruned[] = [];
  for (const some of chunk(tasks, TASKS_AT_ONCE)) {
    const rows = await snapshot.query<Unended>(
      `SELECT /* not null */ w.task_id AS "taskId", /* not null */ json_agg(json_build_array(i.plan_time, i.state) ORDER BY i.plan_time) AS instances
       FROM ${INSTANCES_IN_WINDOWS} WHERE i.state NOT IN ${ENDED} GROUP BY 1`,
      windowColumns(some.map(({ taskId }) => ({ taskId, from: 0 }))),
    );
    const unendedOf = new Map(rows.map(({ taskId, instances }) => [taskId, instances]));
    for (const task of some) {
      const unended = unendedOf.get(task.taskId) ?? [];
      snapshot.weigh(unended.length * SKIP_COST);
      const keptUntil = kept.get(task.taskId);
      const from = keptUntil ?? 0;
      const skipped = unended.flatMap(([time, state]) => (time >= from && state !== 'running' ? time : []));
      const toRun = unended.flatMap(([time, state]) =>
        time < from && state !== 'running' && state !== 'paused' ? time : [],
      );
      const { timezone } = task.current!;
      const work = skipped.map((planTime) => ({ planTime, cost: SKIP_COST }));
      pruned.push({
        task,
        keptUntil,
        skipped: planTimes(skipped, timezone),
        kept: planTimes(toRun, timezone),
        windows: windowsOver(task.taskId, from, work),
      });
    }
  }
  return pruned;
}
