import type { FindingKind } from '@daywheel/core/api/diagnosis';
import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import { DAY } from '@daywheel/core/time/duration';
import type { Queryable } from '../../database/connection';
import { cutAtInstances } from '../../lifecycle/dependencies/cuts';
import { runOrSelfOf } from '../../lifecycle/reads/run-or-self';
import {
  dependenciesOnTaskFrom,
  LAST_TIME,
  NOT_STARTED,
  UNMET_MISSING,
} from '../../lifecycle/dependencies/stored';
import { AWAITS } from '../../lifecycle/dependencies/walk';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { LIMITS_OF_INSTANCE } from '../../scheduling/dispatch/connection-limits';
import { containerGapOf } from '../../scheduling/dispatch/container-gap';
import { IS_TRUSTED, NEEDS_CONTAINER } from '../../scheduling/dispatch/needs';
import { poolsWithWork } from '../../scheduling/dispatch/pools';
import { isShutOut } from '../../scheduling/dispatch/reservations';
import { foldAlike } from './alike-causes';
import { type Blockage, blockagesOf, type BlockSource, startsOf, walkBelow } from './blocks';
import type { DiagnosisContext } from './context';
import type { Day } from './day';
import { loadDiagnosed, placeObstacle, poolObstacle } from './diagnosed-instances';
import {
  ABSENT_COLUMNS,
  type AbsentSlots,
  foldAbsent,
  foldInstances,
  type Held,
  type Obstacle,
  obstacleOf,
  type TaskNames,
} from './obstacle';
import { BUSY_GRACE, findUnhealthy, LOOK_BACK_DAYS } from './unhealthy';

type RootCause = Obstacle & BlockSource;

/** The project, and those that it depends on through any number of others. */
async function projectsAbove(db: Queryable, projectId: number): Promise<number[]> {
  const rows = await db.query<{ id: number }>(
    `WITH RECURSIVE crossing AS MATERIALIZED (
       SELECT DISTINCT t.project_id AS id, u.project_id AS upstream_id
       FROM task_link l JOIN task t ON t.id = l.task_id JOIN task u ON u.id = l.upstream_id
       WHERE l.across_projects
     ), above (id) AS (SELECT $1::int UNION SELECT c.upstream_id FROM crossing c JOIN above USING (id))
     SELECT id FROM above`,
    [projectId],
  );
  return idsOf(rows);
}

/** The heads of the queues that are not moving, or not fast enough. A workflow's step stands for its run. */
async function starved({ db, now, poolOf }: DiagnosisContext, projects: number[]): Promise<RootCause[]> {
  const found = (await poolsWithWork(db)).map(async (name) => {
    const load = poolOf(name);
    const isStill = poolObstacle(load) !== null && load.running === 0;
    const rows = await db.query<{ id: number; refusal: FindingKind | null }>(
      `SELECT ${runOrSelfOf('i.id')} AS id, refusal
       FROM instance i, LATERAL (
         SELECT CASE WHEN ${isShutOut('$1', 'i.project_id')} THEN 'pool_reserved'
           WHEN project_id IN (SELECT project_id FROM project_limit WHERE attempts = 0) THEN 'project_limit'
           WHEN project_id IN (SELECT project_id FROM connection_limit WHERE attempts = 0)
             AND EXISTS (SELECT FROM ${LIMITS_OF_INSTANCE} AND l.attempts = 0 OFFSET 0) THEN 'connection_limit'
           WHEN ${containerGapOf('$1')} IS NOT NULL AND ${NEEDS_CONTAINER} THEN 'no_container_engine'
           WHEN $5::bool AND NOT ${IS_TRUSTED} THEN 'not_isolated' END AS refusal
       ) worker
       WHERE state = 'queued' AND pool = $1 AND project_id = ANY($2::int[])
         AND (refusal IS NOT NULL OR changed_at <= $3 AND (kind <> 'backfill' OR $4)) LIMIT ${MAX_DIAGNOSED_INSTANCES}`,
      [name, projects, isStill ? now : now - BUSY_GRACE, load.running === 0, load.isolationGap !== null],
    );
    const refusals = new Map(rows.flatMap(({ id, refusal }) => (refusal ? [[id, refusal]] : [])));
    const queued = (await loadDiagnosed(db, idsOf(rows))).values();
    return groupBy(
      queued,
      ({ id, projectId, fullConnection }) => `${projectId} ${refusals.get(id)} ${fullConnection?.name}`,
    ).map((group) => ({
      ...obstacleOf(refusals.get(group[0].id) ?? placeObstacle(group[0], load) ?? 'stalled', group),
      roots: idsOf(group),
    }));
  });
  return (await Promise.all(found)).flat();
}

async function missing(
  { db }: DiagnosisContext,
  { projectId, date }: Day,
  projects: number[],
): Promise<RootCause[]> {
  const slots = await db.query<AbsentSlots>(
    `SELECT d.instance_id AS "waiterId", ${ABSENT_COLUMNS}
     FROM ${cutAtInstances(UNMET_MISSING)} d, LATERAL (
       SELECT project_id, plan_date FROM instance i WHERE i.id = d.instance_id AND ${NOT_STARTED} OFFSET 0
     ) i
     WHERE ${LAST_TIME} > $4 AND i.project_id = ANY($1::int[]) AND i.plan_date <= $3::date + 1
       AND NOT EXISTS (SELECT FROM task_instance u WHERE ${AWAITS} OFFSET 0)
     ORDER BY i.project_id = $2 AND i.plan_date = $3 DESC, i.plan_date DESC LIMIT ${MAX_DIAGNOSED_INSTANCES}`,
    [projects, projectId, date, Date.parse(date) - 2 * LOOK_BACK_DAYS * DAY],
  );
  return foldAbsent(db, slots);
}

/**
 * Tasks whose instances cannot be generated, with the instances that wait for them. Days that were already
 * generated are not affected.
 */
async function notGenerated(
  { db, now }: DiagnosisContext,
  day: Day,
  projects: number[],
): Promise<RootCause[]> {
  const tasks = await db.query<TaskNames & { dueAt: number | null; error: string; waiterIds: number[] }>(
    `SELECT t.id AS "taskId", t.project_id AS "projectId", p.name AS project, t.name AS task, p.timezone,
       t.generate_due_at AS "dueAt", t.generation_error AS error, to_json(ARRAY(
         SELECT DISTINCT instance_id FROM ${dependenciesOnTaskFrom('t.id', 't.generated_until')} d
         WHERE run_group_id = ${SCHEDULE_GROUP} AND NOT met
           AND (SELECT ${NOT_STARTED} FROM instance i WHERE i.id = d.instance_id) LIMIT ${MAX_DIAGNOSED_INSTANCES}
       )) AS "waiterIds"
     FROM task t JOIN project p ON p.id = t.project_id
     WHERE t.project_id = ANY($1::int[]) AND t.generation_error IS NOT NULL
       AND least(t.generated_until, $2) < $3 ORDER BY t.id LIMIT ${MAX_DIAGNOSED_INSTANCES}`,
    [projects, now, day.until],
  );
  return tasks.map(({ dueAt, error, ...task }) => ({
    ...task,
    kind: 'generation_failed',
    slots: [],
    instances: [],
    waiters: [],
    generation: { dueAt, error },
  }));
}

/** Being late and giving up are most often the effects of something else. */
const mayBeEffect = ({ instance, kind }: Held): boolean =>
  kind === 'late' || instance.reason === 'wait_timeout';

const fold = (held: Held[]): RootCause[] =>
  foldInstances(held).map((obstacle) => ({ ...obstacle, roots: idsOf(obstacle.instances) }));

/**
 * The root causes in and around a day, each with what it blocks. Every unhealthy instance is a cause itself,
 * unless another cause accounts for it.
 */
export async function findRootCauses(
  context: DiagnosisContext,
  day: Day,
  foldsFamilies: boolean,
): Promise<{ rootCause: RootCause; blockage: Blockage }[]> {
  const projects = await projectsAbove(context.db, day.projectId);
  const unhealthy = await findUnhealthy(context, day, projects);
  const effects = unhealthy.filter(mayBeEffect);
  const causes = [
    ...fold(unhealthy.filter((held) => !mayBeEffect(held))),
    ...(await starved(context, projects)),
    ...(await missing(context, day, projects)),
    ...(await notGenerated(context, day, projects)),
  ];

  const known = unhealthy.map(({ instance }) => instance);
  const below = await walkBelow(context.db, [...startsOf(causes), ...idsOf(known)], known);
  // A cause already reports the deadline of its first instance, and counts the deadlines of the instances that wait for
  // it.
  const accountedFor = new Set([
    ...causes.flatMap(({ roots = [], waiterIds = [] }) => [...roots.slice(0, 1), ...waiterIds]),
    ...[...below.graph.values()].flat(),
  ]);
  const apart = [...causes, ...fold(effects.filter(({ instance }) => !accountedFor.has(instance.id)))];
  const rootCauses = foldsFamilies ? await foldAlike(context.db, day.projectId, apart) : apart;
  return blockagesOf(below, rootCauses).map((blockage, at) => ({ rootCause: rootCauses[at]!, blockage }));
}
