import { idsOf } from '@daywheel/core/ids-of';
import { formatTime } from '@daywheel/core/time/zone';
import { columns, type Queryable } from '../../database/connection';
import type { Engine } from '../../runtime/engine';
import { ALERTS_ON_SLA } from './instance-alerts';
import { keepAlerts } from './keep';

export interface AtRisk {
  instanceId: number;
  /** Null if it is blocked, or only a lower bound is known. */
  expectedAt: number | null;
  /** An upstream's task, or its own. */
  responsibleTaskId: number;
  isTentative: boolean;
}

const WARNED =
  "FROM alert a JOIN alert_instance m ON m.alert_id = a.id WHERE a.standing AND a.kind = 'sla_at_risk'";

export async function warnedInstances(db: Queryable): Promise<Set<number>> {
  const rows = await db.query<{ id: number }>(`SELECT m.instance_id AS id ${WARNED}`);
  return new Set(idsOf(rows));
}

interface Row {
  projectId: number;
  taskId: number;
  instanceId: number;
  subject: string;
  upstream: string | null;
  deadline: number;
  zone: string;
}

/** An instance stays in the alert that it is in, whichever upstream is the most behind by now. */
const ENDANGERED = `SELECT i.project_id AS "projectId", i.task_id AS "taskId", i.id AS "instanceId",
    coalesce((SELECT a.subject ${WARNED} AND m.instance_id = i.id LIMIT 1), 'task ' || r.task_id) AS subject,
    (SELECT name FROM task WHERE id = r.task_id AND id <> i.task_id) AS upstream, i.sla_at AS deadline, v.timezone AS zone
  FROM unnest($1::bigint[], $2::int[]) AS r (id, task_id) JOIN instance i USING (id) JOIN version v ON v.id = i.version_id
  WHERE i.sla_at IS NOT NULL AND ${ALERTS_ON_SLA} ORDER BY i.sla_at DESC, i.id`;

/**
 * Takes every instance that is now forecast to miss its SLA. Those with the same task responsible share an alert,
 * which describes the nearest deadline. The alerts of any others are closed.
 */
export async function reportAtRisk(engine: Engine, risks: AtRisk[]): Promise<void> {
  const byId = new Map(risks.map((risk) => [risk.instanceId, risk]));
  const rows = await engine.query<Row>(ENDANGERED, columns(risks, 'instanceId', 'responsibleTaskId'));
  const conditions = rows.map(({ zone, deadline, upstream, ...instance }) => {
    const { expectedAt, isTentative } = byId.get(instance.instanceId)!;
    const facts = {
      upstream: upstream ?? undefined,
      deadline: formatTime(deadline, zone),
      expectedAt: expectedAt === null ? undefined : formatTime(expectedAt, zone),
    };
    return { ...instance, facts, isTentative };
  });
  await keepAlerts(engine, 'sla_at_risk', conditions);
}
