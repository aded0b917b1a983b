import type { TaskFilter, TaskPageQuery, TaskRef, TaskView } from '@daywheel/core/api/tasks';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Schedule, timingOf } from '@daywheel/core/schedule/schedule';
import { nextScheduled, type Timeline } from '@daywheel/core/schedule/timeline';
import { formatOptionalTime } from '@daywheel/core/time/zone';
import type { Project } from '@daywheel/engine/database/entities/project';
import { Parameters } from '@daywheel/engine/database/parameters';
import { OWNER, TAGS, taskFilterSql, TASKS } from '@daywheel/engine/lifecycle/reads/task-filter';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { FAMILY, hasFamilies, readFoldedRow } from './task-families';
import { TASK_REF, TASKS_IN_PROJECTS } from './task-refs';
import { readRuns } from './task-runs';

const RECENT_RUNS = 10;
const MOST_LABELS = 1000;

type Stored =
  | 'version'
  | 'hasDraft'
  | 'description'
  | 'owner'
  | 'tags'
  | 'family'
  | 'timezone'
  | 'schedule'
  | 'followsUpstream'
  | 'generationError';
type TaskRow = TaskRef & Pick<TaskView, Stored> & { timeline: Timeline; schedulesOn: boolean };

/** Offline tasks are listed only when asked for. */
export function listedTasksSql(projectId: number, filter: TaskFilter, parameters: Parameters): string {
  return taskFilterSql(projectId, { state: ['draft', 'scheduling', 'paused'], ...filter }, parameters);
}

/** The ids and names on one page of a project's tasks. */
export async function pageOfTasks(
  engine: Engine,
  project: Project,
  { offset, limit, ...filter }: TaskPageQuery,
): Promise<{ tasks: { id: number; name: string }[]; total: number }> {
  const parameters = new Parameters();
  const chosen = listedTasksSql(project.id, filter, parameters);
  const [tasks, [counted]] = await Promise.all([
    engine.query<{ id: number; name: string }>(
      `SELECT t.id, t.name FROM ${TASKS} WHERE ${chosen} ORDER BY t.name LIMIT ${limit} OFFSET ${offset}`,
      parameters.values,
    ),
    engine.query<{ total: number }>(
      `SELECT count(*) AS total FROM ${TASKS} WHERE ${chosen}`,
      parameters.values,
    ),
  ]);
  return { tasks, total: counted!.total };
}

interface Listed {
  items: Untranslated<TaskView>[];
  total: number;
  rows: number;
}

interface FoldedPage {
  total: number;
  rows: number;
  /** The tasks of each row, with the first name among them. */
  page: { name: string; family: string | null; ids: number[] }[];
}

/** One page of a project's tasks, with a row for each family. That stands where its first task would. */
export async function pageOfFolded(
  engine: Engine,
  project: Project,
  { offset, limit, ...filter }: TaskPageQuery,
): Promise<FoldedPage> {
  const parameters = new Parameters();
  const [all] = await engine.query<FoldedPage>(
    `WITH listed AS MATERIALIZED (
       SELECT min(t.name) AS name, f.family, array_agg(t.id) AS ids FROM ${TASKS} LEFT JOIN task_family f ON f.task_id = t.id
       WHERE ${listedTasksSql(project.id, filter, parameters)} GROUP BY f.family, CASE WHEN f.family IS NULL THEN t.id END
     ) SELECT coalesce(sum(cardinality(ids)), 0) AS total, count(*) AS rows,
       to_json(ARRAY(SELECT to_json(listed) FROM listed ORDER BY name LIMIT ${limit} OFFSET ${offset})) AS page FROM listed`,
    parameters.values,
  );
  return all!;
}

async function listFolded(engine: Engine, project: Project, query: TaskPageQuery): Promise<Listed> {
  const { total, rows, page } = await pageOfFolded(engine, project, query);
  const shown = new Map(
    (
      await readTasks(
        engine,
        page.map(({ ids }) => ids[0]!),
      )
    ).map((task) => [task.id, task]),
  );
  const items = page.map(async ({ ids }) => ({
    ...shown.get(ids[0]!)!,
    fold: ids.length > 1 ? await readFoldedRow(engine, ids) : undefined,
  }));
  return { items: await Promise.all(items), total, rows };
}

export async function listTasks(
  engine: Engine,
  project: Project,
  { fold, ...query }: TaskPageQuery & { fold?: boolean },
): Promise<Listed> {
  if (fold && (await hasFamilies(engine, project.id))) return listFolded(engine, project, query);
  const { tasks, total } = await pageOfTasks(engine, project, query);
  return {
    items: await readTasks(
      engine,
      tasks.map(({ id }) => id),
    ),
    total,
    rows: total,
  };
}

export async function readTasks(engine: Engine, ids: number[]): Promise<Untranslated<TaskView>[]> {
  const rows = await engine.query<TaskRow>(
    `SELECT ${TASK_REF}, v.number AS version, t.draft IS NOT NULL AS "hasDraft", ${OWNER} AS owner, ${TAGS} AS tags, ${FAMILY} AS family,
       coalesce(v.definition, t.draft)->>'description' AS description, 
       coalesce(v.followed_schedule, nullif(coalesce(v.definition, t.draft)->'schedule', '"upstream"')) AS schedule,
       (coalesce(v.definition, t.draft)->'schedule' = '"upstream"') IS TRUE AS "followsUpstream",
       coalesce(v.timezone, t.draft->>'timezone', p.timezone) AS timezone, t.generation_error AS "generationError", t.timeline,
       p.schedules_on AS "schedulesOn"
     FROM ${TASKS_IN_PROJECTS} WHERE t.id = ANY($1) ORDER BY t.name`,
    [ids],
  );
  const runs = await readRuns(engine, rows, RECENT_RUNS);
  const now = engine.clock.now();
  return rows.map(({ timeline, schedulesOn, ...task }) => {
    const timing = timingOf({ schedule: task.schedule ?? undefined }, task.timezone);
    const next = nextScheduled(timeline, now);
    const isScheduled = timing !== null && (task.state === 'scheduling' || task.state === 'paused');
    return {
      ...task,
      generationError: parseMessage(task.generationError),
      frequency: timing && Schedule.of(timing).frequency,
      nextRun: formatOptionalTime(next?.planTime ?? null, task.timezone),
      scheduleEnded: isScheduled && schedulesOn && !next,
      schedulesOff: isScheduled && !schedulesOn,
      recent: runs.get(task.id)!,
    };
  });
}

export async function listLabels(
  engine: Engine,
  project: Project,
): Promise<{ owners: string[]; tags: string[] }> {
  const distinct = (label: string): string =>
    `ARRAY(SELECT DISTINCT label FROM (SELECT ${label} AS label FROM used) labels
       WHERE label IS NOT NULL ORDER BY label LIMIT ${MOST_LABELS})`;
  const [labels] = await engine.query<{ owners: string[]; tags: string[] }>(
    `WITH used AS MATERIALIZED (
       SELECT owner, ${TAGS} AS tags FROM (
         SELECT DISTINCT ${OWNER} AS owner, tags, CASE WHEN tags IS NULL THEN draft END AS draft FROM task t WHERE project_id = $1
       ) t
     ) SELECT ${distinct('owner')} AS owners, ${distinct('unnest(tags)')} AS tags`,
    [project.id],
  );
  return labels!;
}
