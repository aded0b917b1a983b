import type { AlertKind } from '@daywheel/core/api/alerts';
import { idsOf } from '@daywheel/core/ids-of';
import type { Queryable } from '../../database/connection';
import type { Engine } from '../../runtime/engine';
import { closeAsEnded } from './close';
import { causeKey, type Occurrence, raise } from './raise';

export interface Condition extends Occurrence {
  /** The condition may end by itself. It keeps an open alert open, but does not raise a new one. */
  isTentative?: boolean;
}

interface Standing extends Pick<Occurrence, 'projectId' | 'subject'> {
  id: number;
  instanceIds: number[];
}

async function compare(
  db: Queryable,
  kind: AlertKind,
  conditions: Condition[],
): Promise<{ fresh: Condition[]; ended: number[] }> {
  const standing = await db.query<Standing>(
    `SELECT id, project_id AS "projectId", subject,
       to_json(ARRAY(SELECT instance_id FROM alert_instance WHERE alert_id = a.id)) AS "instanceIds"
     FROM alert a WHERE standing AND kind = $1`,
    [kind],
  );
  const keyOf = (cause: Standing | Condition, instanceId?: number): string =>
    `${causeKey(cause)} ${instanceId}`;
  const known = new Set(
    standing.flatMap((alert) => [undefined, ...alert.instanceIds].map((id) => keyOf(alert, id))),
  );
  const present = new Set(conditions.map(causeKey));
  return {
    fresh: conditions.filter((it) => !it.isTentative && !known.has(keyOf(it, it.instanceId))),
    ended: idsOf(standing.filter((alert) => !present.has(causeKey(alert)))),
  };
}

/**
 * Brings the alerts of a kind into line with all the conditions that now hold, in every project.
 * One closed by hand is not raised again until its condition has ended or takes in another instance.
 */
export async function keepAlerts(engine: Engine, kind: AlertKind, conditions: Condition[]): Promise<void> {
  const { fresh, ended } = await compare(engine, kind, conditions);
  if (fresh.length + ended.length === 0) return;
  await engine.transact(async (tx) => {
    const sure = await compare(tx, kind, conditions);
    await raise(tx, kind, sure.fresh);
    await closeAsEnded(tx, sure.ended);
  });
}
