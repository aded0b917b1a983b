import { idsOf } from '@daywheel/core/ids-of';
import { parseOffset } from '@daywheel/core/matching/rule';
import { countOf } from '@daywheel/core/schedule/slot-range';
import { DAY } from '@daywheel/core/time/duration';
import { columns, type Queryable } from '../../database/connection';
import { loadTemplates } from '../reads/instance-templates';
import { SCHEDULE_GROUP } from '../run-groups';
import type { Tx } from '../tx';
import { distinctEdges } from './edges';
import { insertDependencies } from './insert';
import { Matcher } from './matcher';
import { rejudgeBelow } from './rejudging';
import { removeDependencies } from './remove';
import { dependenciesOnTaskFrom } from './stored';
import { waiversOf, waiveUpstreams } from './waivers';

/** Matches scheduled instances again, by their pinned versions, keeping waivers. The caller reconsiders them. */
export async function rematch(tx: Tx, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  const instances = await tx.query<{ id: number; taskId: number; versionId: number; planTime: number }>(
    `SELECT id, task_id AS "taskId", version_id AS "versionId", plan_time AS "planTime"
     FROM task_instance WHERE id = ANY($1::bigint[]) AND kind = 'scheduled' ORDER BY id`,
    [ids],
  );
  const templates = await loadTemplates(
    tx,
    instances.map(({ versionId }) => versionId),
  );
  const matcher = await Matcher.for(tx, templates.values());
  const dependents = await tx.map(instances, ({ id, versionId, planTime }) => {
    const edges = distinctEdges(matcher.edgesAt(templates.get(versionId)!, planTime));
    return { id, runGroupId: SCHEDULE_GROUP, edges, unmet: countOf(edges) };
  });

  const waivers = await waiversOf(tx, idsOf(instances));
  await removeDependencies(tx, idsOf(instances));
  await tx.query(
    `UPDATE instance i SET unmet = n.unmet FROM unnest($1::bigint[], $2::int[]) AS n (id, unmet)
     WHERE i.id = n.id AND i.unmet <> n.unmet`,
    columns(dependents, 'id', 'unmet'),
  );
  await insertDependencies(tx, dependents);
  await Promise.all([waiveUpstreams(tx, waivers), rejudgeBelow(tx, 'blockage', idsOf(instances))]);
}

/** No period is longer than this, so an instance planned further back looks forward only by an offset. */
const LONGEST_PERIOD = 2 * DAY;

/** How far before a change in these tasks' slots an instance may be planned, and still be matched with it. */
async function reachOf(db: Queryable, taskIds: number[]): Promise<number> {
  const rules = await db.query<{ offset: string }>(
    `SELECT DISTINCT rule->>'offset' AS offset FROM task t JOIN version v ON v.id = t.version_id, jsonb_array_elements(v.upstreams) rule
     WHERE t.id IN (SELECT task_id FROM task_link WHERE upstream_id = ANY($1::int[])) AND rule->>'offset' LIKE '+%'`,
    [taskIds],
  );
  const ahead = rules
    .map(({ offset }) => parseOffset(offset))
    .map(({ days, elapsed }) => days * DAY + elapsed);
  return LONGEST_PERIOD + Math.max(0, ...ahead);
}

/** The instances, not yet started, whose matching may differ now that these tasks' slots have changed. */
export async function dependentsOf(
  db: Queryable,
  changes: { taskId: number; changedFrom: number }[],
): Promise<number[]> {
  if (changes.length === 0) return [];
  const reach = await reachOf(
    db,
    changes.map(({ taskId }) => taskId),
  );
  const rows = await db.query<{ id: number }>(
    `WITH changed AS (SELECT * FROM unnest($1::int[], $2::bigint[]) AS c (task_id, since)),
     linked AS (
       SELECT l.task_id, min(c.since) AS since FROM changed c JOIN task_link l ON l.upstream_id = c.task_id GROUP BY 1
     )
     SELECT id FROM instance WHERE state IN ('waiting', 'paused', 'queued') AND attempts = 0 AND id = ANY(ARRAY(
       SELECT i.id FROM linked l JOIN task_instance i ON i.task_id = l.task_id AND i.plan_time >= l.since - $3::bigint
       WHERE i.run_group_id = ${SCHEDULE_GROUP}
       UNION
       SELECT d.instance_id FROM changed c, LATERAL ${dependenciesOnTaskFrom('c.task_id', 'c.since - $3::bigint')} d
       WHERE d.run_group_id = ${SCHEDULE_GROUP}
     ))`,
    [...columns(changes, 'taskId', 'changedFrom'), reach],
  );
  return idsOf(rows);
}
