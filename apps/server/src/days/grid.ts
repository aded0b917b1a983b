import type { Grid, GridCell, GridQuery } from '@daywheel/core/api/days';
import { groupsByKey } from '@daywheel/core/group-by';
import { MAX_GRID_DAYS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { dayNumber } from '@daywheel/core/time/date';
import { addDays } from '@daywheel/core/time/zone';
import type { Project } from '@daywheel/engine/database/entities/project';
import { Parameters } from '@daywheel/engine/database/parameters';
import { instanceFilterSql } from '@daywheel/engine/lifecycle/reads/instance-filter';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { hasFamilies } from '../tasks/task-families';
import { pageOfFolded, pageOfTasks } from '../tasks/task-list';

/** In all the rows of one page that stand for families. */
const MOST_FOLDED_INSTANCES = 100_000;

const EMPTY: GridCell = { states: {}, instanceId: null };

type Dates = Pick<GridQuery, 'from' | 'to'>;
type DatedCell = GridCell & { date: string };
type Row = Omit<Grid['rows'][number], 'cells'> & { ids: number[] };

async function pageOfRows(
  engine: Engine,
  project: Project,
  { fold, ...query }: Omit<GridQuery, keyof Dates>,
): Promise<{ rows: Row[]; total: number }> {
  if (!fold || !(await hasFamilies(engine, project.id))) {
    const { tasks, total } = await pageOfTasks(engine, project, query);
    return { rows: tasks.map(({ id, name }) => ({ task: name, ids: [id] })), total };
  }
  const { page, rows: total } = await pageOfFolded(engine, project, query);
  const rows = page.map(({ name, family, ids }) => ({
    task: name,
    ids,
    fold: ids.length > 1 ? { family: family!, count: ids.length } : undefined,
  }));
  return { rows, total };
}

function cellsOfTasks(
  engine: Engine,
  project: Project,
  ids: number[],
  dates: Dates,
): Promise<(DatedCell & { taskId: number })[]> {
  const parameters = new Parameters();
  return engine.query(
    `SELECT t.id AS "taskId", plan_date AS date, json_object_agg(state, count) AS states,
       CASE WHEN sum(count) = 1 THEN min(c.id) END AS "instanceId"
     FROM unnest(${parameters.add(ids)}::int[]) AS t (id), LATERAL (
       SELECT plan_date, state, count(*), min(id) AS id FROM task_instance i
       WHERE i.task_id = t.id AND ${instanceFilterSql(project.id, dates, parameters)} GROUP BY plan_date, state
     ) c GROUP BY t.id, plan_date`,
    parameters.values,
  );
}

/** Counts the instances of all these tasks together, and stops at `most`. */
function cellsOfFamily(
  engine: Engine,
  project: Project,
  ids: number[],
  dates: Dates,
  most: number,
): Promise<(DatedCell & { count: number })[]> {
  const parameters = new Parameters();
  return engine.query(
    `SELECT plan_date AS date, json_object_agg(state, count) AS states, sum(count)::int AS count,
       CASE WHEN sum(count) = 1 THEN min(id) END AS "instanceId"
     FROM (
       SELECT plan_date, state, count(*), min(id) AS id FROM (
         SELECT i.* FROM unnest(${parameters.add(ids)}::int[]) AS t (id), LATERAL (
           SELECT plan_date, state, id FROM task_instance i
           WHERE i.task_id = t.id AND ${instanceFilterSql(project.id, dates, parameters)} OFFSET 0
         ) i LIMIT ${parameters.add(most)}
       ) found GROUP BY plan_date, state
     ) c GROUP BY plan_date`,
    parameters.values,
  );
}

export async function readGrid(
  engine: Engine,
  project: Project,
  { from, to, ...page }: GridQuery,
): Promise<Grid> {
  const length = dayNumber(to) - dayNumber(from) + 1;
  if (length < 1 || length > MAX_GRID_DAYS)
    throw new Refusal('invalid', msg('grid_days', { most: MAX_GRID_DAYS }));
  const dates = Array.from({ length }, (_, index) => addDays(from, index));
  const inOrder = (cells: DatedCell[] = []): GridCell[] => {
    const byDate = new Map(cells.map(({ date, states, instanceId }) => [date, { states, instanceId }]));
    return dates.map((date) => byDate.get(date) ?? EMPTY);
  };

  const { rows, total } = await pageOfRows(engine, project, page);
  const alone = rows.flatMap(({ fold, ids }) => (fold ? [] : ids));
  const byTask = groupsByKey(await cellsOfTasks(engine, project, alone, { from, to }), (cell) => cell.taskId);
  const cells = new Map(alone.map((id) => [id, inOrder(byTask.get(id))]));
  // The smallest come first, so that a large family does not use up their room.
  const families = rows.filter(({ fold }) => fold).sort((a, b) => a.ids.length - b.ids.length);
  let room = MOST_FOLDED_INSTANCES;
  for (const { ids } of families) {
    const counted = await cellsOfFamily(engine, project, ids, { from, to }, room + 1);
    room -= counted.reduce((sum, { count }) => sum + count, 0);
    if (room < 0) break;
    cells.set(ids[0]!, inOrder(counted));
  }
  return { dates, rows: rows.map(({ ids, ...row }) => ({ ...row, cells: cells.get(ids[0]!) ?? [] })), total };
}
