import type { Grid, GridCell, GridQuery } from '@daywheel/core/api/days';
import { MAX_GRID_DAYS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { dayNumber } from '@daywheel/core/time/date';
import { addDays } from '@daywheel/core/time/zone';
import type { Project } from '@daywheel/engine/database/entities/project';
import { Parameters } from '@daywheel/engine/database/parameters';
import { instanceFilterSql } from '@daywheel/engine/lifecycle/reads/instance-filter';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { pageOfTasks } from '../tasks/task-list';

const EMPTY: GridCell = { states: {}, instanceId: null };

export async function readGrid(
  engine: Engine,
  project: Project,
  { from, to, ...page }: GridQuery,
): Promise<Grid> {
  const length = dayNumber(to) - dayNumber(from) + 1;
  if (length < 1 || length > MAX_GRID_DAYS)
    throw new Refusal('invalid', msg('grid_days', { most: MAX_GRID_DAYS }));
  const { tasks, total } = await pageOfTasks(engine, project, page);

  const parameters = new Parameters();
  const filled = await engine.query<GridCell & { taskId: number; date: string }>(
    `SELECT t.id AS "taskId", plan_date AS date, json_object_agg(state, count) AS states,
       CASE WHEN sum(count) = 1 THEN min(c.id) END AS "instanceId"
     FROM unnest(${parameters.add(tasks.map(({ id }) => id))}::int[]) AS t (id), LATERAL (
       SELECT plan_date, state, count(*), min(id) AS id FROM task_instance i
       WHERE i.task_id = t.id AND ${instanceFilterSql(project.id, { from, to }, parameters)} GROUP BY plan_date, state
     ) c GROUP BY t.id, plan_date`,
    parameters.values,
  );
  const cells = new Map(filled.map(({ taskId, date, ...cell }) => [`${taskId} ${date}`, cell]));
  const dates = Array.from({ length }, (_, index) => addDays(from, index));
  const rows = tasks.map(({ id, name }) => ({
    task: name,
    cells: dates.map((date) => cells.get(`${id} ${date}`) ?? EMPTY),
  }));
  return { dates, rows, total };
}
