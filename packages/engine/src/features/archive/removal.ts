// The steps that remove a project's rows. Each does one bounded turn, and says where to go on from, or nothing at its end.
import { idsOf } from '@daywheel/core/ids-of';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { removeDependenciesOn } from '../../lifecycle/dependencies/remove';
import { dependenciesOf, dependenciesOnTask } from '../../lifecycle/dependencies/stored';
import { OF_RUN_GROUP } from '../../lifecycle/run-groups';
import { transition } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { erase, inBatches, type Weighed, WEIGHT } from '../retention/erase';

const ROWS = 2000;
/** Of rows that are large, or take many others with them. */
const HEAVY_ROWS = 100;
const INSTANCES = 400;

export interface Doomed {
  projectId: number;
  actor: string;
}

/** The last row that a step has dealt with. Instances go by their plan date and time first. */
interface Place {
  id?: number;
  date?: string;
  planTime?: number;
}

type Remover = (tx: Tx, doomed: Doomed, from: Place) => Promise<Place | undefined>;

const TASKS = '(SELECT id FROM task WHERE project_id = $1)';

const ofProject = (table: string, most = ROWS): string =>
  `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE project_id = $1 LIMIT ${most})) RETURNING true AS gone`;

const ofTasks = (
  table: string,
  column = 'task_id',
  most = ROWS,
): string => `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(
  SELECT own.ctid FROM ${TASKS} t, LATERAL (SELECT ctid FROM ${table} WHERE ${column} = t.id OFFSET 0) own LIMIT ${most}
)) RETURNING true AS gone`;

/** Has a statement repeated until it finds nothing. */
async function again(tx: Tx, { projectId }: Doomed, statement: string): Promise<Place | undefined> {
  return (await tx.query<{ gone: boolean }>(statement, [projectId])).length > 0 ? {} : undefined;
}

const ATTEMPTS = `SELECT id FROM attempt
  WHERE instance_id = ANY($1::bigint[] || ARRAY(SELECT id FROM step WHERE run_id = ANY($1::bigint[])))`;

// Jobs delete the objects in the log store, and then their rows.
const BESIDE_INSTANCES = `WITH attempts AS (${ATTEMPTS}),
  objects AS (UPDATE log_object SET is_removed = true WHERE attempt_id = ANY(ARRAY(SELECT id FROM attempts))),
  lineage AS (DELETE FROM open_lineage_run WHERE attempt_id = ANY(ARRAY(SELECT id FROM attempts))),
  unjudged AS (DELETE FROM unjudged_range WHERE instance_id = ANY($1::bigint[])),
  deferred AS (DELETE FROM deferral WHERE instance_id = ANY($1::bigint[]))
  DELETE FROM rejudging WHERE instance_id = ANY($1::bigint[])`;

const removeInstances: Remover = async (tx, { projectId }, from) => {
  const page = await tx.query<Weighed & { date: string; planTime: number; runGroupId: number }>(
    `SELECT id, plan_date AS date, plan_time AS "planTime", run_group_id AS "runGroupId", ${WEIGHT} AS weight FROM (
       SELECT id, plan_date, plan_time, run_group_id FROM task_instance
       WHERE project_id = $1 AND (plan_date, plan_time, id) >= ($2::date, $3, $4)
       ORDER BY plan_date, plan_time, id LIMIT ${INSTANCES}) i`,
    [projectId, from.date ?? '-infinity', from.planTime ?? 0, from.id ?? 0],
  );
  const [ids] = inBatches(page);
  if (!ids) return undefined;
  // A log may be long, so the chunks go first, over as many turns as they need.
  const chunks = await tx.query(
    `DELETE FROM log_chunk WHERE ctid = ANY(ARRAY(
       SELECT ctid FROM log_chunk WHERE attempt_id = ANY(ARRAY(${ATTEMPTS})) LIMIT ${INSTANCES + 1})) RETURNING position`,
    [ids],
  );
  if (chunks.length > INSTANCES) return from;
  await tx.query(BESIDE_INSTANCES, [ids]);
  await erase(tx, ids);
  await tx.query(
    `DELETE FROM run_group g WHERE id = ANY($1::bigint[]) AND kind = 'manual'
       AND NOT EXISTS (SELECT FROM instance WHERE ${OF_RUN_GROUP} g.id)`,
    [page.map(({ runGroupId }) => runGroupId)],
  );
  const { date, planTime, id } = page[ids.length - 1]!;
  return { date, planTime, id };
};

/** Other projects' instances forget that they depended on it. One that is still waiting for it gives up, and is alerted. */
const releaseDependents: Remover = async (tx, { projectId, actor }, from) => {
  const tasks = await tx.query<{ id: number }>(
    `SELECT id FROM task WHERE project_id = $1 AND id > $2 ORDER BY id LIMIT ${HEAVY_ROWS}`,
    [projectId, from.id ?? 0],
  );
  if (tasks.length === 0) return undefined;
  const found = await tx.query<{ id: number }>(
    `SELECT /* not null */ d.instance_id AS id FROM unnest($1::int[]) AS upstream (id),
       LATERAL ${dependenciesOnTask('upstream.id')} d LIMIT ${INSTANCES}`,
    [idsOf(tasks)],
  );
  if (found.length === 0) return tasks.at(-1);
  const ids = [...new Set(idsOf(found))];
  const waiting = await tx.query<{ id: number; was: InstanceState }>(
    `UPDATE instance i SET unmet = greatest(i.unmet - lost.slots, 0) FROM (
       SELECT given.id, sum(slots)::int AS slots FROM unnest($1::bigint[]) AS given (id), LATERAL ${dependenciesOf('given.id')} d
       WHERE upstream_id = ANY($2::int[]) AND NOT met GROUP BY 1
     ) lost WHERE i.id = lost.id RETURNING i.id, i.state AS was`,
    [ids, idsOf(tasks)],
  );
  await removeDependenciesOn(tx, ids, idsOf(tasks));
  const moves = waiting
    .filter(({ was }) => was === 'waiting' || was === 'paused')
    .map((instance) => ({ ...instance, state: 'failed' as const, reason: 'wait_timeout' as const }));
  await transition(tx, moves, { cause: 'project_deleted', actor });
  return from;
};

/** No index leads from a task to the old versions that depend on it, so every version is looked at. */
const releaseVersions: Remover = async (tx, { projectId }, from) => {
  const [last] = await tx.query<{ id: number | null }>(
    `WITH page AS MATERIALIZED (SELECT id, task_id, upstreams FROM version WHERE id > $2 ORDER BY id LIMIT ${ROWS}),
     parted AS (
       SELECT page.id, coalesce(jsonb_agg(rule ORDER BY place) FILTER (WHERE NOT is_doomed), '[]') AS kept
       FROM page, jsonb_array_elements(upstreams) WITH ORDINALITY AS u (rule, place),
         LATERAL (SELECT (rule->>'taskId')::int IN ${TASKS} AS is_doomed) judged
       WHERE task_id NOT IN ${TASKS} GROUP BY 1 HAVING bool_or(is_doomed)
     ), released AS (UPDATE version v SET upstreams = kept FROM parted WHERE v.id = parted.id)
     SELECT max(id) AS id FROM page`,
    [projectId, from.id ?? 0],
  );
  return last!.id === null ? undefined : { id: last!.id };
};

/** A backfill that also ran other projects' tasks passes to one of those, since their instances are shown through it. */
const removeBackfills: Remover = async (tx, { projectId }) => {
  const backfills = await tx.query<{ id: number }>(
    `SELECT id FROM backfill WHERE project_id = $1 OR $1 = ANY(project_ids) LIMIT ${HEAVY_ROWS}`,
    [projectId],
  );
  if (backfills.length === 0) return undefined;
  await tx.query(
    `WITH heirs AS (
       SELECT b.id, heir.* FROM backfill b LEFT JOIN LATERAL (
         SELECT b.project_id, b.task_id WHERE b.project_id <> $1
         UNION ALL SELECT project_id, task_id FROM instance WHERE ${OF_RUN_GROUP} b.id LIMIT 1
       ) heir ON true WHERE b.id = ANY($2::bigint[])
     ), passed AS (
       UPDATE backfill b SET project_id = h.project_id, task_id = h.task_id, project_ids = array_remove(project_ids, $1)
       FROM heirs h WHERE b.id = h.id AND h.task_id IS NOT NULL
     ), unmade AS (DELETE FROM backfill_batch WHERE backfill_id = ANY($2::bigint[]))
     DELETE FROM run_group WHERE id IN (SELECT id FROM heirs WHERE task_id IS NULL)`,
    [projectId, idsOf(backfills)],
  );
  return {};
};

const RUN_KEYS = `UPDATE run_group SET task_id = NULL, key = NULL
  WHERE ctid = ANY(ARRAY(SELECT ctid FROM run_group WHERE task_id IN ${TASKS} LIMIT ${ROWS})) RETURNING true AS gone`;

/** In order: what refers to a row goes before it. A new table of a project's or a task's gets a line here. */
const REMOVERS = {
  instances: removeInstances,
  dependents: releaseDependents,
  dependentVersions: releaseVersions,
  backfills: removeBackfills,
  runKeys: (tx, doomed) => again(tx, doomed, RUN_KEYS),
  alerts: (tx, doomed) => again(tx, doomed, ofProject('alert', HEAVY_ROWS)),
  links: (tx, doomed) => again(tx, doomed, ofTasks('task_link')),
  linksFromOthers: (tx, doomed) => again(tx, doomed, ofTasks('task_link', 'upstream_id')),
  history: (tx, doomed) => again(tx, doomed, ofTasks('task_event')),
  slots: (tx, doomed) => again(tx, doomed, ofTasks('removed_slot')),
  signals: (tx, doomed) => again(tx, doomed, ofTasks('external_signal')),
  drafts: (tx, doomed) => again(tx, doomed, ofTasks('saved_draft')),
  variables: (tx, doomed) => again(tx, doomed, ofProject('variable_change')),
  tables: (tx, doomed) => again(tx, doomed, ofProject('task_table')),
  families: (tx, doomed) => again(tx, doomed, ofProject('task_family')),
  code: (tx, doomed) => again(tx, doomed, ofProject('code_piece', INSTANCES)),
  taskFiles: (tx, doomed) => again(tx, doomed, ofProject('task_file', HEAVY_ROWS)),
  requests: (tx, doomed) => again(tx, doomed, ofProject('publish_request', 10)),
  folders: (tx, doomed) => again(tx, doomed, ofProject('pushed_folder')),
  versions: (tx, doomed) => again(tx, doomed, ofTasks('version', 'task_id', INSTANCES)),
  trends: (tx, doomed) => again(tx, doomed, ofProject('trend_task', HEAVY_ROWS)),
  poolLoads: (tx, doomed) => again(tx, doomed, ofProject('trend_load')),
  tasks: (tx, doomed) => again(tx, doomed, ofProject('task', INSTANCES)),
  tallyChanges: (tx, doomed) => again(tx, doomed, ofProject('tally_change')),
  tally: (tx, doomed) => again(tx, doomed, ofProject('tally_total')),
} satisfies Record<string, Remover>;

export interface Step {
  name: keyof typeof REMOVERS;
  from?: Place;
}

export const STEPS = Object.keys(REMOVERS) as Step['name'][];

export async function takeStep(tx: Tx, { name, from = {} }: Step, doomed: Doomed): Promise<Step | void> {
  const remove: Remover = REMOVERS[name];
  const next = await remove(tx, doomed, from);
  return next && { name, from: next };
}

/**
 * The few rows that are left, and the project's own. Its channels, limits and the like go with that. A service account
 * keeps its row, disabled, since its name stands in other projects' history.
 */
export async function removeRest(tx: Tx, projectId: number): Promise<void> {
  // Removing a connection marks the project's tables as stale, so these go before the mark.
  await tx.query('DELETE FROM project_credential WHERE project_id = $1', [projectId]);
  await tx.query(
    `WITH stale AS (DELETE FROM stale_tables WHERE project_id = $1),
       services AS (UPDATE account SET disabled = true WHERE service_of = $1 RETURNING id),
       tokens AS (DELETE FROM credential WHERE account_id IN (SELECT id FROM services)),
       members AS (DELETE FROM member WHERE project_id = $1 OR account_id IN (SELECT id FROM services)),
       files AS (INSERT INTO file_sweep DEFAULT VALUES),
       calendars AS (DELETE FROM calendar WHERE project_id = $1),
       searched AS (DELETE FROM code_index WHERE project_id = $1),
       alerts AS (DELETE FROM alert WHERE project_id = $1),
       counted AS (DELETE FROM tally_total WHERE project_id = $1),
       uncounted AS (DELETE FROM tally_change WHERE project_id = $1),
       reserved AS (UPDATE pool SET project_ids = array_remove(project_ids, $1) WHERE $1 = ANY(project_ids)),
       turns AS (
         UPDATE pool_turn SET recent = array_remove(array_remove(recent, $1), -$1),
           recent_backfills = array_remove(array_remove(recent_backfills, $1), -$1)
         WHERE ARRAY[$1, -$1] && (recent || recent_backfills)
       ), changes AS (
         UPDATE change SET project_id = NULL, answer = CASE WHEN state <> 'done' THEN answer END WHERE project_id = $1
       )
     DELETE FROM project WHERE id = $1`,
    [projectId],
  );
}
