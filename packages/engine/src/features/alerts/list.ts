import type { AlertView, DeliveryView } from '@daywheel/core/api/alerts';
import { MAX_LISTED } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { sentenceOf } from './wording';

/** A view as it is read, before its times are written out. */
type Stored<View, Time extends keyof View> = Omit<View, Time> & {
  [Key in Time]: null extends View[Key] ? number | null : number;
} & { zone: string };

const MESSAGE_SHOWN = 500;

const DELIVERY_STATE = `CASE WHEN d.delivered_at IS NOT NULL THEN CASE WHEN d.error IS NULL THEN 'delivered' ELSE 'partial' END
  WHEN d.error IS NULL THEN 'pending' ELSE 'failing' END`;

const ALERTS = `
  SELECT a.id, a.kind, t.name AS task, i.id AS "instanceId", i.plan_time AS "planTime", a.instances, a.facts, a.blocked,
    a.raised_at AS "raisedAt", a.last_at AS "lastAt", a.closed_at AS "closedAt", a.closed_by AS "closedBy",
    a.unknown_channels AS "unknownChannels", coalesce(v.timezone, p.timezone) AS zone,
    '{"delivered": 0, "partial": 0, "pending": 0, "failing": 0}' || coalesce((
      SELECT jsonb_object_agg(state, count)
      FROM (SELECT ${DELIVERY_STATE} AS state, count(*) FROM delivery d WHERE alert_id = a.id GROUP BY 1) counts
    ), '{}') AS deliveries
  FROM alert a JOIN project p ON p.id = a.project_id LEFT JOIN task t ON t.id = a.task_id
  LEFT JOIN instance i ON i.id = a.instance_id LEFT JOIN version v ON v.id = i.version_id`;

async function readAlerts(
  db: Queryable,
  clauses: string,
  values: unknown[],
): Promise<Untranslated<AlertView>[]> {
  type Row = Stored<Omit<AlertView, 'text'>, 'planTime' | 'raisedAt' | 'lastAt' | 'closedAt'>;
  return (await db.query<Row>(`${ALERTS} ${clauses}`, values)).map(({ zone, ...row }) => {
    const alert = {
      ...row,
      facts: { ...row.facts, message: parseMessage(row.facts.message ?? null)?.shortened(MESSAGE_SHOWN) },
      planTime: formatOptionalTime(row.planTime, zone),
      raisedAt: formatTime(row.raisedAt, zone),
      lastAt: formatTime(row.lastAt, zone),
      closedAt: formatOptionalTime(row.closedAt, zone),
    };
    return { ...alert, text: sentenceOf(alert) };
  });
}

export function alertsById(db: Queryable, ids: number[]): Promise<Untranslated<AlertView>[]> {
  return readAlerts(db, 'WHERE a.id = ANY($1::bigint[])', [ids]);
}

export function listAlerts(
  db: Queryable,
  projectId: number,
  { state, after, limit }: { state?: 'open' | 'closed'; after?: string; limit: number },
): Promise<Untranslated<AlertView>[]> {
  if (after !== undefined && !/^\d{1,15}$/.test(after))
    throw new Refusal('invalid', msg('invalid_alert_cursor'));
  return readAlerts(
    db,
    `WHERE a.project_id = $1 AND ($2::bigint IS NULL OR a.id < $2)
       AND CASE $3::text WHEN 'open' THEN a.closed_at IS NULL WHEN 'closed' THEN a.closed_at IS NOT NULL ELSE true END
     ORDER BY a.id DESC LIMIT $4`,
    [projectId, after === undefined ? null : Number(after), state, limit],
  );
}

export async function countAlerts(
  db: Queryable,
  projectId: number,
): Promise<{ open: number; failingChannels: number }> {
  const [counts] = await db.query<{ open: number; failingChannels: number }>(
    `SELECT (SELECT count(*) FROM alert WHERE project_id = $1 AND closed_at IS NULL) AS open,
       (SELECT count(*) FROM channel WHERE project_id = $1 AND error IS NOT NULL) AS "failingChannels"`,
    [projectId],
  );
  return counts!;
}

export async function listDeliveries(
  db: Queryable,
  projectId: number,
  alertId: number,
): Promise<Untranslated<DeliveryView>[]> {
  const alerts = await db.query('SELECT FROM alert WHERE id = $1 AND project_id = $2', [alertId, projectId]);
  if (alerts.length === 0) throw new Refusal('not_found', msg('no_such_alert', { id: alertId }));
  const rows = await db.query<Stored<DeliveryView, 'createdAt' | 'deliveredAt' | 'nextAttemptAt'>>(
    `SELECT d.id, c.name AS channel, d.event, ${DELIVERY_STATE} AS state, d.attempts, d.error, p.timezone AS zone,
       d.created_at AS "createdAt", d.delivered_at AS "deliveredAt",
       CASE WHEN d.delivered_at IS NULL THEN greatest(c.free_at, d.created_at) END AS "nextAttemptAt"
     FROM delivery d JOIN channel c ON c.id = d.channel_id JOIN project p ON p.id = c.project_id
     WHERE d.alert_id = $1 ORDER BY d.id DESC LIMIT ${MAX_LISTED}`,
    [alertId],
  );
  return rows.map(({ zone, ...row }) => ({
    ...row,
    error: parseMessage(row.error),
    createdAt: formatTime(row.createdAt, zone),
    deliveredAt: formatOptionalTime(row.deliveredAt, zone),
    nextAttemptAt: formatOptionalTime(row.nextAttemptAt, zone),
  }));
}
