import type { WorkerTokenView } from '@daywheel/core/api/worker-tokens';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { digestOf, randomToken } from '../../runtime/credentials/tokens';
import type { Engine } from '../../runtime/engine';
import { WORKERS } from './workers';

export interface NewWorkerToken {
  pool: string;
  name: string;
  createdBy: string;
}

/** Storing a token again changes nothing, so one that was revoked stays revoked. */
export async function storeWorkerToken(
  engine: Engine,
  { pool, name, createdBy }: NewWorkerToken,
  token = randomToken('dww'),
): Promise<{ id: number; token: string }> {
  const [stored] = await engine.query<{ id: number }>(
    `INSERT INTO worker_token (pool, name, hash, created_by, created_at) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (hash) DO UPDATE SET hash = $3 RETURNING id`,
    [pool, name, digestOf(token), createdBy, engine.clock.now()],
  );
  engine.signals.send('changed');
  return { id: stored!.id, token };
}

/** Those that have not been revoked, or the one with this id. */
export async function listWorkerTokens(db: Queryable, id: number | null = null): Promise<WorkerTokenView[]> {
  const rows = await db.query<Omit<WorkerTokenView, 'createdAt'> & { createdAt: number }>(
    `WITH live AS MATERIALIZED (${WORKERS})
     SELECT id, pool, name, created_by AS "createdBy", created_at AS "createdAt", to_json(ARRAY(
       SELECT json_build_object('id', id, 'host', host, 'running', running) FROM live WHERE "tokenId" = t.id ORDER BY id
     )) AS workers
     FROM worker_token t WHERE coalesce(id = $1::int, revoked_at IS NULL) ORDER BY pool, id`,
    [id],
  );
  return rows.map((row) => ({ ...row, createdAt: formatTime(row.createdAt, 'UTC') }));
}

export async function findWorkerToken(
  db: Queryable,
  token: string,
): Promise<{ id: number; pool: string; isRevoked: boolean } | undefined> {
  const [found] = await db.query<{ id: number; pool: string; isRevoked: boolean }>(
    'SELECT id, pool, revoked_at IS NOT NULL AS "isRevoked" FROM worker_token WHERE hash = $1',
    [digestOf(token)],
  );
  return found;
}

/**
 * Shuts out the token's workers at once. Nothing that they say is believed any more, so their attempts count as
 * lost only when their leases have run out. False if there is no such token.
 */
export function revokeWorkerToken(engine: Engine, id: number): Promise<boolean> {
  return engine.transact(async (tx) => {
    const revoked = await tx.query(
      `WITH shut_out AS (UPDATE worker SET connection = connection + 1, drained = true WHERE token_id = $1)
       UPDATE worker_token SET revoked_at = coalesce(revoked_at, $2) WHERE id = $1 RETURNING id`,
      [id, tx.now],
    );
    tx.signals.add('stop').add('changed');
    return revoked.length > 0;
  });
}
