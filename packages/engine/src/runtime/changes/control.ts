import { deserialize } from 'node:v8';
import type { Actor } from '@daywheel/core/actor';
import type { ChangeView } from '@daywheel/core/api/changes';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { leaveToTimers } from '../../lifecycle/transitions/deferrals';
import type { Engine } from '../engine';
import { end, FAILURES_UNTIL_STUCK, thaw } from './carry-out';
import type { ChangeKinds } from './kind';
import { UNDECIDED, UNDER_WAY } from './turns';

interface Owned {
  actor: string;
  projectId: number | null;
}

interface Row
  extends Owned, Pick<ChangeView, 'id' | 'kind' | 'project' | 'state' | 'batches' | 'batchesDone'> {
  createdAt: number;
  timezone: string;
  isUndecided: boolean;
  error: string | null;
}

// A change that creates its project has none yet, and only a site administrator holds a role in project 0.
const maySee = (actor: Actor, change: Owned): boolean =>
  actor.has('viewer', change.projectId ?? 0) || (change.projectId === null && change.actor === actor.name);
const mayCancel = (actor: Actor, change: Owned): boolean =>
  change.actor === actor.name || actor.has('admin', change.projectId ?? 0);
const mayAbandon = (actor: Actor, { projectId }: Pick<Owned, 'projectId'>): boolean =>
  actor.has('admin', projectId ?? 0);

/** The changes that have not ended, of those that the actor may see. `key` chooses that of one request. */
export async function listChanges(
  db: Queryable,
  actor: Actor,
  key?: string,
): Promise<Untranslated<ChangeView>[]> {
  const rows = await db.query<Row>(
    `SELECT c.id, kind, p.name AS project, project_id AS "projectId", actor, c.created_at AS "createdAt",
       coalesce(p.timezone, 'UTC') AS timezone, ${UNDECIDED} AS "isUndecided", batches, batches_done AS "batchesDone",
       CASE WHEN failures >= ${FAILURES_UNTIL_STUCK} THEN 'stuck' WHEN ${UNDER_WAY} THEN 'carrying_out' ELSE state END AS state,
       error
     FROM change c LEFT JOIN project p ON p.id = project_id
     WHERE ended_turn IS NULL AND (${UNDER_WAY} OR ${UNDECIDED} AND alive_until > now())
       AND ($1::text IS NULL OR request_key = $1) AND c.environment = $2 ORDER BY c.id`,
    [key, actor.environment],
  );
  return rows
    .filter((row) => maySee(actor, row))
    .map(({ projectId, createdAt, timezone, isUndecided, error, ...change }) => ({
      ...change,
      startedAt: formatTime(createdAt, timezone),
      error: parseMessage(error),
      mayCancel: isUndecided && mayCancel(actor, { projectId, actor: change.actor }),
      mayAbandon: change.state === 'stuck' && mayAbandon(actor, { projectId }),
    }));
}

async function requireChange(db: Queryable, actor: Actor, id: number): Promise<Owned & { kind: string }> {
  const [change] = await db.query<Owned & { kind: string }>(
    'SELECT kind, actor, project_id AS "projectId" FROM change WHERE id = $1 AND environment = $2',
    [id, actor.environment],
  );
  if (!change || !maySee(actor, change)) throw new Refusal('not_found', msg('no_such_change', { id }));
  return change;
}

/** The decision and this both update the row if it is undecided, so only one of them can succeed. */
export async function cancelChange(engine: Engine, actor: Actor, id: number): Promise<void> {
  const change = await requireChange(engine, actor, id);
  if (!mayCancel(actor, change))
    throw new Refusal('forbidden', msg('change_of_another', { actor: change.actor }));
  const cancelled = await engine.query(
    `UPDATE change SET state = 'cancelled' WHERE id = $1 AND (${UNDECIDED} OR state = 'cancelled') RETURNING id`,
    [id],
  );
  if (cancelled.length === 0) throw new Refusal('conflict', msg('change_decided', { id }));
  engine.signals.send('changed');
}

/** Drops the rest of a change that keeps failing. It loses its answer and its key, so a repeat is a new request. */
export async function abandonChange(
  engine: Engine,
  actor: Actor,
  id: number,
  kinds: ChangeKinds,
): Promise<void> {
  const change = await requireChange(engine, actor, id);
  if (!mayAbandon(actor, change)) throw new Refusal('forbidden', msg('abandon_needs_admin'));
  const kind = await kinds[change.kind]!();
  await engine.transact(async (tx) => {
    const [stuck] = await tx.query<{ state: string; decision: Buffer; frozen: string }>(
      `UPDATE change SET answer = NULL, request_key = NULL WHERE id = $1 AND ${UNDER_WAY} AND failures >= ${FAILURES_UNTIL_STUCK}
       RETURNING state, /* not null */ decision, frozen::text`,
      [id],
    );
    if (!stuck) throw new Refusal('conflict', msg('change_not_stuck', { id }));
    await tx.query('DELETE FROM change_batch WHERE change_id = $1', [id]);
    if (stuck.state === 'carrying_out')
      await kind.abandon?.(tx, {
        decision: deserialize(stuck.decision),
        frozen: stuck.frozen,
        actor: actor.name,
      });
    await thaw(tx, id);
    await leaveToTimers(tx, id);
    await end(tx, id);
    tx.signals.add('changed');
  });
}

/**
 * What has become of the change that a request with this key began. It is `lost` if the request has no answer to
 * give: its server died before the decision, the change keeps failing, or it ended some time ago.
 */
export async function changeOfRequest(db: Queryable, key: string): Promise<'under way' | 'lost' | undefined> {
  const [change] = await db.query<{ isLost: boolean }>(
    `SELECT (CASE WHEN ${UNDER_WAY} THEN failures >= ${FAILURES_UNTIL_STUCK}
       WHEN state = 'done' THEN alive_until < now() - interval '1 second' ELSE alive_until < now() END) IS TRUE AS "isLost"
     FROM change WHERE request_key = $1`,
    [key],
  );
  return change && (change.isLost ? 'lost' : 'under way');
}
