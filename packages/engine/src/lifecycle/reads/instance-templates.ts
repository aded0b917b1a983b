import { slaDeadline } from '@daywheel/core/definition/policy';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import type { Queryable } from '../../database/connection';
import type { Needs } from '../dependencies/matcher';

/** As much of a version as it takes to make an instance of it. */
export interface InstanceTemplate extends Needs {
  versionId: number;
  number: number | null;
  projectId: number;
  timezone: string;
  sla: TaskDefinition['sla'] | null;
  pool: string;
  priority: number;
  waitTimeout: number;
  skipDelayedBy: number | null;
  hasOn: boolean;
}

/** From the version `v` and its task `t`. */
export const TEMPLATE_COLUMNS = `v.id AS "versionId", v.number, v.task_id AS "taskId", t.project_id AS "projectId", v.timezone,
  v.upstreams, (v.definition->'depends_on_previous' = 'true') IS TRUE AS "onPrevious", v.definition->'sla' AS sla,
  v.pool, v.priority, v.wait_timeout AS "waitTimeout", v.skip_delayed_by AS "skipDelayedBy", v.on_by_upstream IS NOT NULL AS "hasOn"`;

export async function loadTemplates(
  db: Queryable,
  versionIds: number[],
): Promise<Map<number, InstanceTemplate>> {
  const rows = await db.query<InstanceTemplate>(
    `SELECT ${TEMPLATE_COLUMNS} FROM version v JOIN task t ON t.id = v.task_id WHERE v.id = ANY($1::int[])`,
    [[...new Set(versionIds)]],
  );
  return new Map(rows.map((row) => [row.versionId, row]));
}

/** The deadline of a scheduled instance. */
export function slaOf({ sla, timezone }: InstanceTemplate, planTime: number): number | null {
  return sla ? slaDeadline({ sla }, planTime, timezone) : null;
}
