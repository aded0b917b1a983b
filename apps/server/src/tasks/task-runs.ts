import type { Run } from '@daywheel/core/api/tasks';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import type { Instance } from '@daywheel/engine/database/entities/instance';
import type { Engine } from '@daywheel/engine/runtime/engine';

type RunRow = Pick<Instance, keyof Run | 'taskId'>;

/** Each task's latest instances that are due, oldest first, by task id. */
export async function readRuns(
  engine: Engine,
  tasks: { id: number; timezone: string }[],
  count: number,
): Promise<Map<number, Run[]>> {
  const zones = new Map(tasks.map(({ id, timezone }) => [id, timezone]));
  const rows = await engine.query<RunRow>(
    `SELECT i.* FROM unnest($1::int[]) AS t (id), LATERAL (
       SELECT task_id AS "taskId", id, kind, state, reason, plan_time AS "planTime", started_at AS "startedAt", ended_at AS "endedAt"
       FROM task_instance WHERE task_id = t.id AND plan_time <= $2 ORDER BY plan_time DESC LIMIT $3
     ) i ORDER BY i."planTime", i.id`,
    [[...zones.keys()], engine.clock.now(), count],
  );
  const runs = new Map(tasks.map(({ id }): [number, Run[]] => [id, []]));
  for (const { taskId, ...run } of rows) {
    const zone = zones.get(taskId)!;
    runs.get(taskId)!.push({
      ...run,
      planTime: formatTime(run.planTime, zone),
      startedAt: formatOptionalTime(run.startedAt, zone),
      endedAt: formatOptionalTime(run.endedAt, zone),
    });
  }
  return runs;
}
