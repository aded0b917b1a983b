import type { AlertFacts, AlertKind } from '@daywheel/core/api/alerts';
import { groupBy } from '@daywheel/core/group-by';
import { HOUR } from '@daywheel/core/time/duration';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../../lifecycle/tx';

/** One thing that went wrong. Those of a project with the same kind and subject share an alert. */
export interface Occurrence {
  projectId: number;
  subject: string;
  taskId?: number;
  instanceId?: number;
  /** The attempt whose log explains it. */
  attemptId?: number | null;
  facts: AlertFacts;
}

/** A cause that keeps coming and going is announced this many times an hour at most. */
const ANNOUNCEMENTS_AN_HOUR = 3;
const MAX_REMINDER_GAP = 6 * HOUR;

/** Further occurrences are announced each time that the alert's age doubles: after 1, 2, 4 and 8 hours. */
const REMIND_AT = `a.announced_at + least(greatest(a.announced_at - a.raised_at, ${HOUR}), ${MAX_REMINDER_GAP})`;

const OPEN_OR_JOIN: Statement = {
  name: 'open_or_join_alerts',
  text: `
  INSERT INTO alert AS a
    (kind, raised_at, last_at, project_id, subject, task_id, instance_id, attempt_id, facts, announce_at)
  SELECT $2, $1, $1, o.*, greatest($1::bigint, (
    SELECT announced_at + ${HOUR} FROM alert
    WHERE (project_id, kind, subject) = (o.project_id, $2, o.subject) AND announced_at IS NOT NULL
    ORDER BY announced_at DESC OFFSET ${ANNOUNCEMENTS_AN_HOUR - 1} LIMIT 1))
  FROM unnest($3::int[], $4::text[], $5::int[], $6::bigint[], $7::bigint[], $8::jsonb[]) AS o (project_id, subject)
  ON CONFLICT (project_id, kind, subject) WHERE closed_at IS NULL DO UPDATE SET
    last_at = $1, task_id = excluded.task_id, instance_id = excluded.instance_id, attempt_id = excluded.attempt_id,
    facts = excluded.facts, announce_at = coalesce(a.announce_at, greatest($1, ${REMIND_AT}))
  RETURNING id, project_id AS "projectId", subject`,
};

const ADD_INSTANCES: Statement = {
  name: 'add_to_alerts',
  text: `
  WITH added AS (
    INSERT INTO alert_instance SELECT * FROM unnest($1::bigint[], $2::bigint[]) ON CONFLICT DO NOTHING RETURNING alert_id
  )
  UPDATE alert SET instances = instances + n.count
  FROM (SELECT alert_id, count(*) FROM added GROUP BY 1) n WHERE id = n.alert_id`,
};

type Cause = Pick<Occurrence, 'projectId' | 'subject'>;

export const causeKey = ({ projectId, subject }: Cause): string => `${projectId} ${subject}`;

/** Stores alerts with the change that caused them. The last occurrence of each cause is the one described. */
export async function raise(tx: Tx, kind: AlertKind, occurrences: Occurrence[]): Promise<void> {
  if (occurrences.length === 0) return;
  const latest = groupBy(occurrences, causeKey).map((group) => group.at(-1)!);
  const alerts = await tx.run<Cause & { id: number }>(OPEN_OR_JOIN, [
    tx.now,
    kind,
    ...columns(latest, 'projectId', 'subject', 'taskId', 'instanceId', 'attemptId', 'facts'),
  ]);
  const ids = new Map(alerts.map((alert) => [causeKey(alert), alert.id]));
  const members = occurrences
    .filter(({ instanceId }) => instanceId !== undefined)
    .map((occurrence) => ({ ...occurrence, alertId: ids.get(causeKey(occurrence)) }));
  await addToAlerts(tx, members);
  tx.signals.add('duties').add('changed');
}

/** By itself it has nothing announced. */
export async function addToAlerts(
  tx: Tx,
  members: { alertId?: number; instanceId?: number }[],
): Promise<void> {
  if (members.length === 0) return;
  await tx.run(ADD_INSTANCES, columns(members, 'alertId', 'instanceId'));
  tx.signals.add('changed');
}
