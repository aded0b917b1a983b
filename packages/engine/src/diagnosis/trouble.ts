import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { addDays } from '@daywheel/core/time/zone';
import type { Queryable } from '../database/connection';
import { NOT_STARTED } from '../dependencies/release';
import { AWAITS } from '../dependencies/walk';
import { poolsWithWork } from '../dispatch/pools';
import type { Origin } from './blocks';
import type { Inquiry } from './findings';
import { type AbsentSlot, foldAbsent, foldInstances, type Obstacle, obstacleOf } from './obstacle';
import { loadSuspects, obstaclesOf, poolObstacle } from './suspects';

/** A monthly report waits for slots this far back. */
const LOOK_BACK_DAYS = 35;
/** A pool that is merely busy is no cause until it has kept an instance queued this long. */
const STARVED_AFTER = 5 * MINUTE;

export interface Day {
  projectId: number;
  date: string;
}

export type Trouble = Obstacle & Origin;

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

const BLOCKS_ANOTHER = `EXISTS (
  SELECT FROM dependency d WHERE ${AWAITS} AND NOT d.met AND (SELECT ${NOT_STARTED} FROM instance i WHERE i.id = d.instance_id) OFFSET 0)`;
const BACKFILLED_SINCE = `EXISTS (
  SELECT FROM instance b WHERE b.task_id = u.task_id AND b.plan_time = u.plan_time AND b.parent_id IS NULL
    AND b.origin > 0 AND b.stands_in AND b.state = 'succeeded' AND b.changed_at >= u.changed_at OFFSET 0)`;
const TESTS_A_DRAFT = `(kind = 'manual' AND (SELECT number IS NULL FROM version WHERE id = u.version_id))`;

/** The day's own failed and overdue paused instances, and any others nearby that something waits for. */
async function stopped(
  { db, now }: Inquiry,
  { projectId, date }: Day,
  projects: number[],
): Promise<number[]> {
  const rows = await db.query<{ id: number }>(
    `SELECT id FROM instance u
     WHERE project_id = ANY($1::int[]) AND state IN ('failed', 'skipped', 'paused')
       AND parent_id IS NULL AND plan_date BETWEEN $4 AND $5
       AND CASE WHEN reason = 'overtime' OR (reason = 'wait_timeout' AND unmet > 0) THEN false
         WHEN project_id = $2 AND plan_date = $3 AND (state = 'failed' OR (state = 'paused' AND plan_time <= $6))
           THEN (state = 'paused' OR NOT ${BACKFILLED_SINCE} OR ${BLOCKS_ANOTHER}) AND NOT ${TESTS_A_DRAFT}
         ELSE ${BLOCKS_ANOTHER} END
     ORDER BY project_id = $2 DESC, plan_date DESC LIMIT ${MAX_DIAGNOSED_INSTANCES}`,
    [projects, projectId, date, addDays(date, -LOOK_BACK_DAYS), addDays(date, 1), now],
  );
  return idsOf(rows);
}

/** The heads of the queues that are not moving, or not fast enough. */
async function starved({ db, now, poolOf }: Inquiry, projects: number[]): Promise<Trouble[]> {
  const found = (await poolsWithWork(db)).map(async (name) => {
    const load = poolOf(name);
    const kind = poolObstacle(load);
    if (!kind) return [];
    const rows = await db.query<{ id: number }>(
      `SELECT id FROM instance WHERE state = 'queued' AND pool = $1 AND project_id = ANY($2::int[]) AND changed_at <= $3
         AND parent_id IS NULL AND (kind <> 'backfill' OR $4) LIMIT ${MAX_DIAGNOSED_INSTANCES}`,
      [name, projects, load.running === 0 ? now : now - STARVED_AFTER, load.running === 0],
    );
    const queued = (await loadSuspects(db, idsOf(rows))).values();
    return groupBy(queued, ({ projectId }) => projectId).map((group) => ({
      ...obstacleOf(kind, group),
      roots: idsOf(group),
    }));
  });
  return (await Promise.all(found)).flat();
}

async function missing({ db }: Inquiry, { projectId, date }: Day, projects: number[]): Promise<Trouble[]> {
  const slots = await db.query<AbsentSlot>(
    `SELECT d.instance_id AS "waiterId", d.upstream_id AS "taskId", d.awaited_time AS "planTime", d.origin, d.missing
     FROM dependency d, LATERAL (
       SELECT project_id, plan_date FROM instance i WHERE i.id = d.instance_id AND ${NOT_STARTED} OFFSET 0
     ) i
     WHERE d.missing AND NOT d.met AND d.awaited_time > $4 AND i.project_id = ANY($1::int[]) AND i.plan_date <= $3::date + 1
       AND NOT EXISTS (SELECT FROM instance u WHERE ${AWAITS} AND u.parent_id IS NULL OFFSET 0)
     ORDER BY i.project_id = $2 AND i.plan_date = $3 DESC, i.plan_date DESC LIMIT ${MAX_DIAGNOSED_INSTANCES}`,
    [projects, projectId, date, Date.parse(date) - 2 * LOOK_BACK_DAYS * DAY],
  );
  return foldAbsent(db, slots);
}

/**
 * What could be holding up a day. It starts from the few instances that are failed, paused, starved or missing,
 * so the many that only wait for their time cost nothing.
 */
export async function findTrouble(inquiry: Inquiry, day: Day): Promise<Trouble[]> {
  const { db, now, poolOf } = inquiry;
  const projects = await projectsAbove(db, day.projectId);
  const suspects = await loadSuspects(db, await stopped(inquiry, day, projects));
  const held = [...suspects.values()].flatMap((instance) =>
    obstaclesOf(instance, poolOf(instance.pool), now)
      .slice(0, 1)
      .map((kind) => ({ instance, kind })),
  );
  return [
    ...foldInstances(held).map((obstacle) => ({ ...obstacle, roots: idsOf(obstacle.instances) })),
    ...(await starved(inquiry, projects)),
    ...(await missing(inquiry, day, projects)),
  ];
}
