import type { AlertKind, AlertView } from '@daywheel/core/api/alerts';
import { idsOf } from '@daywheel/core/ids-of';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Engine } from '../../runtime/engine';
import { DELIVERIES } from '../channels/store';
import { type Blockage, findBlocked } from '../diagnosis/blocks';
import { UNRESOLVED } from './close';

const BATCH = 500;
/** The downstream is followed for at most this many of an alert's instances. */
const MAX_ROOTS = 1000;
const NAMED_TASKS = 5;

interface Due {
  id: number;
  projectId: number;
  kind: AlertKind;
  instanceIds: number[];
}

/**
 * Each task of an alert has the channels that it names, or else the project's default ones, which also
 * stand in for a name that is no channel. The guard on `announce_at` lets only one of two leaders through.
 */
const ANNOUNCE: Statement = {
  name: 'announce_alerts',
  text: `
  WITH due AS (
    SELECT a.id, a.project_id, a.task_id, a.announced_at, given.blocked
    FROM unnest($2::bigint[], $3::jsonb[]) AS given (id, blocked) JOIN alert a USING (id)
    WHERE (a.announce_at <= $1) IS TRUE
  ), wanted AS (
    SELECT DISTINCT due.id AS alert_id, n.name, c.id AS channel_id
    FROM due
    CROSS JOIN LATERAL (
      SELECT due.task_id UNION SELECT (SELECT task_id FROM instance WHERE id = m.instance_id)
      FROM alert_instance m WHERE m.alert_id = due.id
    ) t
    LEFT JOIN LATERAL jsonb_array_elements_text((
      SELECT v.definition->'notify' FROM task JOIN version v ON v.id = task.version_id WHERE task.id = t.task_id
    )) AS n (name) ON true
    LEFT JOIN channel c ON c.project_id = due.project_id AND c.name = n.name
  ), told AS (
    INSERT INTO delivery (alert_id, channel_id, event, created_at)
    SELECT DISTINCT due.id, c.id, CASE WHEN due.announced_at IS NULL THEN 'raised' ELSE 'repeated' END, $1::bigint
    FROM due JOIN wanted w ON w.alert_id = due.id
    JOIN channel c ON c.project_id = due.project_id AND coalesce(c.id = w.channel_id, c.is_default)
    RETURNING channel_id
  ), announced AS (
    UPDATE alert a SET announce_at = NULL, announced_at = $1, blocked = due.blocked, unknown_channels = ARRAY(
      SELECT name FROM wanted WHERE alert_id = due.id AND name IS NOT NULL AND channel_id IS NULL ORDER BY name)
    FROM due WHERE a.id = due.id
  ) SELECT DISTINCT channel_id AS id FROM told`,
};

/** Other projects' instances are counted, but their tasks are not named. */
function summarise({ depths, instances, truncated }: Blockage, projectId: number): AlertView['blocked'] {
  if (depths.size === 0) return null;
  const tasks = new Set(instances.filter((it) => it.projectId === projectId).map(({ task }) => task));
  return { instances: depths.size, tasks: [...tasks].slice(0, NAMED_TASKS), truncated };
}

/** Works out what a batch of alerts block, outside the lock, and makes their deliveries. Says whether there may be more. */
export async function announceDue(engine: Engine): Promise<boolean> {
  const due = await engine.query<Due>(
    `SELECT id, project_id AS "projectId", kind,
       to_json(ARRAY(${UNRESOLVED} ORDER BY m.instance_id DESC LIMIT ${MAX_ROOTS})) AS "instanceIds"
     FROM alert a WHERE announce_at <= $1 ORDER BY announce_at, id LIMIT ${BATCH}`,
    [engine.clock.now()],
  );
  if (due.length === 0) return false;
  // A warning from a check holds nothing up.
  const blockages = await findBlocked(
    engine,
    due.map(({ kind, instanceIds }) =>
      kind === 'missing_upstream'
        ? { waiterIds: instanceIds }
        : { roots: kind === 'check' ? [] : instanceIds },
    ),
  );
  const found = due.map(({ id, projectId }, at) => ({ id, blocked: summarise(blockages[at]!, projectId) }));
  await engine.transact(async (tx) => {
    const channels = await tx.run<{ id: number }>(ANNOUNCE, [tx.now, ...columns(found, 'id', 'blocked')]);
    for (const { id } of channels) tx.jobs.push({ kind: DELIVERIES, id });
    tx.signals.add('changed');
  });
  engine.log.info({ alerts: idsOf(due) }, 'alerts were announced');
  return due.length === BATCH;
}
