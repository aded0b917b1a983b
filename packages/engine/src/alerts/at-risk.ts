import { formatTime } from '@daywheel/core/time/zone';
import type { Engine } from '../engine';
import { ALERTS_ON_SLA } from './instance-alerts';
import { keepAlerts } from './keep';

export interface AtRisk {
  instanceId: number;
  deadline: number;
  /** Null if it cannot end until someone acts. */
  expectedAt: number | null;
}

/** Takes every instance that is now forecast to miss its SLA. The alerts of any others are closed. */
export async function reportAtRisk(engine: Engine, risks: AtRisk[]): Promise<void> {
  const byId = new Map(risks.map((risk) => [risk.instanceId, risk]));
  const instances = await engine.query<{
    projectId: number;
    taskId: number;
    instanceId: number;
    zone: string;
  }>(
    `SELECT i.project_id AS "projectId", i.task_id AS "taskId", i.id AS "instanceId", v.timezone AS zone
     FROM instance i JOIN version v ON v.id = i.version_id
     WHERE i.id = ANY($1::bigint[]) AND ${ALERTS_ON_SLA} ORDER BY i.plan_time DESC`,
    [[...byId.keys()]],
  );
  const conditions = instances.map(({ zone, ...instance }) => {
    const { deadline, expectedAt } = byId.get(instance.instanceId)!;
    const facts = {
      deadline: formatTime(deadline, zone),
      expectedAt: expectedAt === null ? undefined : formatTime(expectedAt, zone),
    };
    return { ...instance, subject: `task ${instance.taskId}`, facts };
  });
  await keepAlerts(engine, 'sla_at_risk', conditions);
}
