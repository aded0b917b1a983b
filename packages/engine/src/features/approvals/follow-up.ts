import type { AlertFacts } from '@daywheel/core/api/alerts';
import { outcomeOf } from '@daywheel/core/api/request-text';
import { idsOf } from '@daywheel/core/ids-of';
import { REQUEST_LIFETIME } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { MINUTE } from '@daywheel/core/time/duration';
import type { Tx } from '../../lifecycle/tx';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { closeAsEnded } from '../alerts/close';
import { raise } from '../alerts/raise';
import { closeRequests } from '../publishing/approval/stored-request';
import { REQUESTS, type StoredRequest, titleOf } from './requests';

const BATCH = 20;

const DUE = `SELECT id, state FROM publish_request
  WHERE (state = 'waiting' OR NOT is_told) AND (NOT is_told OR created_at < $1) ORDER BY id LIMIT ${BATCH}`;

// The diffs of a request that somebody has judged are the record of what they saw.
const DROP_BULK = `WITH parts AS (DELETE FROM publish_request_part WHERE request_id = ANY($1::int[]))
  DELETE FROM publish_request_diff WHERE request_id IN (
    SELECT id FROM publish_request WHERE id = ANY($1::int[]) AND state NOT IN ('approved', 'rejected'))`;

function factsOf(request: StoredRequest): AlertFacts {
  const { id, state, author, comment } = request;
  const title = titleOf(request);
  const message =
    state === 'waiting'
      ? msg('request_asked_by', { author, title })
      : msg('request_outcome', { outcome: outcomeOf(request), comment });
  return { request: id, message: serializeMessage(message) };
}

/** A waiting request is an open alert, so channels hear of it, and of what becomes of it, as they do of any other. */
async function tell(tx: Tx, request: StoredRequest): Promise<void> {
  const { id, projectId, state } = request;
  const [subject, facts] = [`request ${id}`, factsOf(request)];
  if (state === 'waiting') await raise(tx, 'approval', [{ projectId, subject, facts }]);
  else {
    const alerts = await tx.query<{ id: number }>(
      "UPDATE alert SET facts = $3 WHERE project_id = $1 AND kind = 'approval' AND subject = $2 RETURNING id",
      [projectId, subject, facts],
    );
    await closeAsEnded(tx, idsOf(alerts));
  }
  await tx.query('UPDATE publish_request SET is_told = true WHERE id = $1', [id]);
}

/** Tells the channels, ends the requests that have waited too long, and drops what closed ones no longer need. */
export async function followUpRequests(engine: Engine): Promise<boolean> {
  const cutoff = engine.clock.now() - REQUEST_LIFETIME;
  const due = await engine.query<Pick<StoredRequest, 'id' | 'state'>>(DUE, [cutoff]);
  if (due.length === 0) return false;
  // A request may be large, so this is done without the writer's lock.
  const emptied = idsOf(due.filter(({ state }) => state !== 'waiting'));
  await engine.query(DROP_BULK, [emptied]);
  await engine.transact(async (tx) => {
    const requests = await tx.query<StoredRequest>(
      `${REQUESTS} AND id = ANY($1::int[]) AND (NOT is_told OR state = 'waiting' AND created_at < $2) ORDER BY id`,
      [idsOf(due), cutoff],
    );
    for (const request of requests) {
      const { id, state, createdAt } = request;
      if (state === 'waiting' && createdAt < cutoff) await closeRequests(tx, [id], { state: 'expired' });
      else if (state === 'waiting' || emptied.includes(id)) await tell(tx, request);
    }
  });
  return true;
}

export const requestsDuty: Duty = {
  name: 'requests for approval',
  every: MINUTE,
  wakeOn: 'duties',
  run: async (engine) => ((await followUpRequests(engine)) ? 0 : undefined),
};
