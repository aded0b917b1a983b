// Tells a project when a failure in another holds up its due instances. The search goes up from the instances that wait
// across a project's border, so a failure costs the writer nothing. It is made only below a failure that holds something up.
import { addToGroup } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import { HOUR, SECOND } from '@daywheel/core/time/duration';
import { chunk } from 'es-toolkit/array/chunk';
import type { Queryable } from '../../database/connection';
import { holding } from '../../lifecycle/dependencies/conditions';
import { dependenciesOn } from '../../lifecycle/dependencies/stored';
import type { Tx } from '../../lifecycle/tx';
import { transactInBackground } from '../../runtime/background';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { addToAlerts, type Occurrence, raise } from './raise';

const EVERY = 15 * SECOND;
/** A project with more failures than this is taken to have one that holds something up. */
const FAILURES_LOOKED_AT = 1000;
/** So many instances join alerts in one turn of the writer. */
const BATCH = 500;

/** A due instance, and a task of another project whose instances keep it waiting. */
interface Crossing {
  instanceId: number;
  taskId: number;
  subject: string;
  upstream: string;
  upstreamIds: number[];
  hasFailed: boolean;
}

/** Tasks that name their own channels get an alert of their own, so that each channel hears at once, and only once. */
const SUBJECT = `concat_ws(' ', 'task', u.task_id, (SELECT definition->>'notify' FROM version WHERE id = t.version_id))`;

const IS_TOLD = `EXISTS (
  SELECT FROM alert_instance m WHERE m.instance_id = w.id AND (
    SELECT kind = 'blocked' AND split_part(subject, ' ', 2) = u.task_id::text AND (closed_at IS NULL OR closed_by IS NOT NULL)
    FROM alert WHERE id = m.alert_id
  ) OFFSET 0)`;

// The tally says in which hours any instance waits, so the many that have ended are not read.
const CROSSINGS = `WITH hours AS MATERIALIZED (
    SELECT unnest(range_agg(int8range(plan_hour * ${HOUR}, (plan_hour + 1) * ${HOUR}))) AS span FROM (
      SELECT plan_hour FROM tally WHERE project_id = $1 AND state = 'waiting' AND plan_hour <= $2::bigint / ${HOUR}
      GROUP BY 1 HAVING sum(count) > 0
    ) waiting
  ), found AS (
    SELECT w.id, w.task_id, w.plan_time, u.id AS upstream_id, u.task_id AS upstream_task_id, held.is_failed, ${SUBJECT} AS subject
    FROM hours, (SELECT DISTINCT task_id AS id FROM cross_project_task WHERE project_id = $1) linked JOIN task t USING (id), LATERAL (
      SELECT id, task_id, plan_time FROM task_instance
      WHERE task_id = t.id AND plan_time >= lower(span) AND plan_time < upper(span)
        AND (state = 'waiting' AND unmet > 0 AND not_before <= $2) IS TRUE OFFSET 0
    ) w, LATERAL (${holding('w.id')} OFFSET 0) held,
    LATERAL (SELECT id, task_id, project_id FROM instance WHERE id = held.id OFFSET 0) u
    WHERE EXISTS (SELECT FROM hours) AND u.project_id <> $1 AND NOT ${IS_TOLD}
    ORDER BY held.is_failed DESC, w.plan_time DESC LIMIT ${MAX_DIAGNOSED_INSTANCES}
  )
  SELECT id AS "instanceId", task_id AS "taskId", /* not null */ subject, /* not null */ json_agg(upstream_id) AS "upstreamIds",
    bool_or(is_failed) IS TRUE AS "hasFailed",
    (SELECT p.name || '/' || t.name FROM task t JOIN project p ON p.id = t.project_id WHERE t.id = upstream_task_id) AS upstream
  FROM found GROUP BY id, task_id, plan_time, subject, upstream_task_id ORDER BY plan_time, id`;

/** Nearest first. The search does not go on above a failure. */
const ABOVE = `WITH RECURSIVE above (id) AS (
    SELECT id FROM instance WHERE id = ANY($1::bigint[]) AND (state <> 'failed') IS TRUE
    UNION SELECT unnest(ARRAY(SELECT id FROM (${holding('above.id')}) held WHERE NOT is_failed)) FROM above
  )
  SELECT /* not null */ above.id, held.id AS "upstreamId" FROM above, LATERAL (${holding('above.id')} OFFSET 0) held
  LIMIT ${MAX_DIAGNOSED_INSTANCES}`;

/** A rerun that fails again is the same failure. The project knows of its own. */
const FAILURES = `SELECT id, coalesce((SELECT min(at) FROM instance_event WHERE instance_id = i.id AND state = 'failed'), changed_at) AS at
  FROM instance i WHERE id = ANY($1::bigint[]) AND (state = 'failed' AND project_id <> $2) IS TRUE ORDER BY 2 DESC`;

/** For each of these instances that has failed, or that a failure further up blocks, when the latest such failure came. */
async function failedSince(db: Queryable, projectId: number, ids: number[]): Promise<Map<number, number>> {
  const edges = await db.query<{ id: number; upstreamId: number }>(ABOVE, [ids]);
  const waiters = new Map<number, number[]>();
  for (const { id, upstreamId } of edges) addToGroup(waiters, upstreamId, id);
  const failures = await db.query<{ id: number; at: number }>(FAILURES, [
    [...ids, ...waiters.keys()],
    projectId,
  ]);
  const since = new Map<number, number>();
  for (const { id, at } of failures) {
    const reached = [id];
    for (const one of reached) {
      if (since.has(one)) continue;
      since.set(one, at);
      for (const waiter of waiters.get(one) ?? []) reached.push(waiter);
    }
  }
  return since;
}

type Block = Occurrence & { failedAt: number };

/** Of the other project it holds what `why` shows an outsider: the neighbouring task's name, and its state. */
async function findBlocks(engine: Engine, projectId: number): Promise<Block[]> {
  const crossings = await engine.query<Crossing>(CROSSINGS, [projectId, engine.clock.now()]);
  if (crossings.length === 0) return [];
  const since = await failedSince(engine, projectId, [
    ...new Set(crossings.flatMap(({ upstreamIds }) => upstreamIds)),
  ]);
  return crossings.flatMap(({ upstreamIds, upstream, hasFailed, ...instance }): Block[] => {
    const failedAt = upstreamIds.reduce((latest, id) => Math.max(latest, since.get(id) ?? -1), -1);
    const facts = { upstream, upstreamState: hasFailed ? ('failed' as const) : ('waiting' as const) };
    return failedAt < 0 ? [] : [{ ...instance, projectId, facts, failedAt }];
  });
}

/** An instance that falls due behind a failure which has been announced joins its alert without a word. */
async function record(tx: Tx, projectId: number, blocks: Block[]): Promise<void> {
  const open = await tx.query<{ id: number; subject: string; announcedAt: number | null }>(
    `SELECT id, subject, announced_at AS "announcedAt" FROM alert
     WHERE project_id = $1 AND kind = 'blocked' AND subject = ANY($2::text[]) AND closed_at IS NULL`,
    [projectId, blocks.map(({ subject }) => subject)],
  );
  const alerts = new Map(open.map((alert) => [alert.subject, alert]));
  const isKnown = ({ subject, failedAt }: Block): boolean =>
    failedAt <= (alerts.get(subject)?.announcedAt ?? -1);
  await raise(
    tx,
    'blocked',
    blocks.filter((block) => !isKnown(block)),
  );
  await addToAlerts(
    tx,
    blocks.filter(isKnown).map((block) => ({ ...block, alertId: alerts.get(block.subject)!.id })),
  );
}

const HOLDS_UP = `EXISTS (SELECT FROM ${dependenciesOn('f')} d WHERE NOT d.met AND (
  SELECT state IN ('waiting', 'retrying', 'paused') FROM instance WHERE id = d.instance_id) OFFSET 0)`;

/** The projects that depend, directly or through others, on one in which a failure holds something up. */
const BELOW_FAILURES = `WITH RECURSIVE below (id, is_origin) AS (
    SELECT p.id, true FROM project p
    WHERE (SELECT true FROM cross_project_task WHERE upstream_project_id = p.id LIMIT 1) AND EXISTS (
      SELECT FROM (
        SELECT task_id, plan_time, run_group_id, row_number() OVER (ORDER BY changed_at DESC) AS place
        FROM task_instance WHERE project_id = p.id AND state = 'failed'
      ) f WHERE CASE WHEN place > ${FAILURES_LOOKED_AT} THEN true ELSE ${HOLDS_UP} END OFFSET 0)
    UNION SELECT unnest(ARRAY(SELECT DISTINCT project_id FROM cross_project_task WHERE upstream_project_id = below.id)), false FROM below
  )
  SELECT /* not null */ id FROM below WHERE NOT is_origin`;

/** Each turn looks at one project, within limits of its own, so that a large one leaves no other untold. */
export function watchBlockedProjects(): Duty {
  let round: number[] = [];
  return {
    name: 'blocked projects',
    every: EVERY,
    async run(engine) {
      if (round.length === 0) round = idsOf(await engine.query<{ id: number }>(BELOW_FAILURES));
      const projectId = round.pop();
      if (projectId === undefined) return EVERY;
      for (const blocks of chunk(await findBlocks(engine, projectId), BATCH))
        await transactInBackground(engine, (tx) => record(tx, projectId, blocks));
      return round.length > 0 ? 0 : EVERY;
    },
  };
}
