import type { StateCounts } from '@daywheel/core/api/fields';
import { type Fold, type TaskView, type Trait, TRAITS } from '@daywheel/core/api/tasks';
import type { InstanceState, TaskState } from '@daywheel/core/lifecycle/states';
import { MAX_COUNTED_INSTANCES } from '@daywheel/core/limits';
import type { Engine } from '@daywheel/engine/runtime/engine';

/** The family of the task `t`, if a `for_each` gave it. */
export const FAMILY = '(SELECT family FROM task_family WHERE task_id = t.id)';

export async function hasFamilies(engine: Engine, projectId: number): Promise<boolean> {
  return (
    (await engine.query('SELECT FROM task_family WHERE project_id = $1 LIMIT 1', [projectId])).length > 0
  );
}

export async function readFold(engine: Engine, ids: number[]): Promise<Fold> {
  const rows = await engine.query<{ state: TaskState; count: number }>(
    'SELECT state, count(*) FROM task WHERE id = ANY($1::int[]) GROUP BY state',
    [ids],
  );
  return { count: ids.length, states: Object.fromEntries(rows.map(({ state, count }) => [state, count])) };
}

async function latestStates(engine: Engine, ids: number[]): Promise<StateCounts> {
  const rows = await engine.query<{ state: InstanceState; count: number }>(
    `SELECT i.state, count(*) FROM unnest($1::int[]) AS t (id), LATERAL (
       SELECT state FROM task_instance WHERE task_id = t.id AND plan_time <= $2 ORDER BY plan_time DESC LIMIT 1
     ) i GROUP BY i.state`,
    [ids, engine.clock.now()],
  );
  return Object.fromEntries(rows.map(({ state, count }) => [state, count]));
}

async function sharedTraits(engine: Engine, ids: number[]): Promise<Trait[]> {
  const kinds = await engine.query<{ type: string; schedule: string; owner: string | null }>(
    `SELECT DISTINCT v.type, /* not null */ concat(v.timezone, v.definition->'schedule', v.followed_schedule) AS schedule, t.owner
     FROM task t JOIN version v ON v.id = t.version_id WHERE t.id = ANY($1::int[])`,
    [ids],
  );
  return TRAITS.filter((trait) => kinds.every((kind) => kind[trait] === kinds[0]![trait]));
}

/** What a row says of these tasks. Of very many it gives only the counts. */
export async function readFoldedRow(engine: Engine, ids: number[]): Promise<TaskView['fold']> {
  const isRead = ids.length <= MAX_COUNTED_INSTANCES;
  const [fold, latest, alikeIn] = await Promise.all([
    readFold(engine, ids),
    isRead ? latestStates(engine, ids) : null,
    isRead ? sharedTraits(engine, ids) : [],
  ]);
  return { ...fold, latest, alikeIn };
}
