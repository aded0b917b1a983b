import type { AlertKind } from '@daywheel/core/api/alerts';
import type { Confirmable, Previewed } from '@daywheel/core/api/confirmation';
import { idsOf } from '@daywheel/core/ids-of';
import { isMadeGood } from '../../lifecycle/dependencies/slot-result';
import { dependenciesOf, NOT_STARTED } from '../../lifecycle/dependencies/stored';
import type { Tx } from '../../lifecycle/tx';
import { Confirmation } from '../../runtime/confirmation';
import type { Engine } from '../../runtime/engine';
import { DELIVERIES } from '../channels/store';
import { WARNING_IS_OVER } from './check-warnings';

/** The kinds of alert that a change of state raises, and that `closeResolved` closes. The other kinds are conditions, which `keepAlerts` polls for. */
const RAISED_BY_CHANGES: AlertKind[] = [
  'failure',
  'check',
  'wait_timeout',
  'sla_missed',
  'generation',
  'blocked',
];

/** If a forecast miss came true, its alert is not reported as resolved. The alert for the missed SLA replaces it. */
const CAME_TRUE = `kind = 'sla_at_risk' AND EXISTS (SELECT FROM instance WHERE id = closed.instance_id AND sla_missed)`;

/** Closes those of these alerts that are open, and tells the channels that had heard of them. */
async function close(tx: Tx, by: string | null, ids: number[]): Promise<void> {
  const channels = await tx.query<{ id: number }>(
    `WITH closed AS (
       UPDATE alert SET closed_at = $1, closed_by = $2, announce_at = NULL, standing = standing AND kind <> ALL($3)
       WHERE closed_at IS NULL AND id = ANY($4::bigint[]) RETURNING id, kind, instance_id
     ), told AS (
       INSERT INTO delivery (alert_id, channel_id, event, created_at)
       SELECT DISTINCT closed.id, channel_id, 'closed', $1::bigint
       FROM closed, LATERAL (SELECT channel_id FROM delivery WHERE alert_id = closed.id OFFSET 0) heard
       WHERE NOT (${CAME_TRUE}) RETURNING channel_id
     ) SELECT DISTINCT channel_id AS id FROM told`,
    [tx.now, by, RAISED_BY_CHANGES, ids],
  );
  for (const { id } of channels) tx.jobs.push({ kind: DELIVERIES, id });
  tx.signals.add('changed');
}

export async function closeAsEnded(tx: Tx, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await close(tx, null, ids);
  await tx.query('UPDATE alert SET standing = false WHERE id = ANY($1::bigint[]) AND standing', [ids]);
}

const closeEffect = (id: number): string => `close alert ${id}`;

export function closeByHand(
  engine: Engine,
  projectId: number,
  request: Confirmable & { ids: number[] | 'all' },
  user: string,
): Promise<Previewed & { closed: number }> {
  return engine.transact(async (tx) => {
    const open = await tx.query<{ id: number }>(
      'SELECT id FROM alert WHERE project_id = $1 AND closed_at IS NULL AND ($2::bigint[] IS NULL OR id = ANY($2))',
      [projectId, request.ids === 'all' ? null : request.ids],
    );
    const confirmation = new Confirmation(request, tx.now);
    const ids = confirmation.narrow(idsOf(open), closeEffect);
    const previewed = confirmation.check(() => ids.map(closeEffect));
    if (!request.dryRun) await close(tx, user, ids);
    return { closed: ids.length, ...previewed };
  });
}

/** A manual run has no slot, so any later success of its task from its plan time on resolves its failure. */
const TASK_SUCCEEDED_SINCE = `EXISTS (
  SELECT FROM task_instance s WHERE s.task_id = i.task_id AND s.plan_time >= i.plan_time
    AND s.state = 'succeeded' AND s.changed_at >= i.changed_at OFFSET 0)`;

const HAS_LATER_SUCCESS = `i.state = 'failed'
  AND CASE WHEN i.kind = 'manual' THEN ${TASK_SUCCEEDED_SINCE} ELSE ${isMadeGood('i')} END`;

/** The instances of the alert `a` that are still wrong. */
export const UNRESOLVED = `SELECT m.instance_id FROM alert_instance m WHERE m.alert_id = a.id AND (
  SELECT i.state NOT IN ('succeeded', 'skipped') AND NOT (${HAS_LATER_SUCCESS}) FROM instance i WHERE i.id = m.instance_id)`;

/** A block lasts while the failure is being rerun. Its alert's subject starts with `task` and the upstream's id. */
const STILL_BLOCKED = `${UNRESOLVED} AND (SELECT ${NOT_STARTED} FROM instance i WHERE i.id = m.instance_id) AND EXISTS (
  SELECT FROM ${dependenciesOf('m.instance_id')} d WHERE NOT d.met AND d.upstream_id::text = split_part(a.subject, ' ', 2) OFFSET 0)`;

/** An alert that is about to be announced stays open until then, even if its cause is already resolved. */
const RESOLVED = `SELECT id FROM alert a
  WHERE standing AND kind = ANY($1) AND (announced_at IS NOT NULL OR announce_at > $2)
    AND CASE WHEN kind = 'generation' THEN (SELECT generation_error FROM task WHERE id = a.task_id) IS NULL
      WHEN kind = 'check' THEN ${WARNING_IS_OVER}
      WHEN kind = 'blocked' THEN NOT EXISTS (${STILL_BLOCKED} OFFSET 0)
      ELSE NOT EXISTS (${UNRESOLVED} OFFSET 0) END`;

/** The lock is taken only if there is something to close, and then the causes are looked at again. */
export async function closeResolved(engine: Engine): Promise<void> {
  const values = [RAISED_BY_CHANGES, engine.clock.now()];
  const found = await engine.query<{ id: number }>(RESOLVED, values);
  if (found.length === 0) return;
  await engine.transact(async (tx) => {
    const sure = await tx.query<{ id: number }>(`${RESOLVED} AND id = ANY($3::bigint[])`, [
      ...values,
      idsOf(found),
    ]);
    await closeAsEnded(tx, idsOf(sure));
  });
}
