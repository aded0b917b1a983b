import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import { findWorkerToken } from '../../scheduling/dispatch/worker-tokens';

/** Says what a connection is allowed at this moment, or refuses. */
export type Grant = (db: Queryable) => Promise<{ tokenId: number | null; pool: string | null }>;

/** Whoever can reach the data directory's socket can read its key too, and may serve any pool. */
export const LOCAL_GRANT: Grant = () => Promise.resolve({ tokenId: null, pool: null });

export function grantOf(token: string): Grant {
  return async (db) => {
    const found = await findWorkerToken(db, token);
    if (found && !found.isRevoked) return { tokenId: found.id, pool: found.pool };
    throw new Refusal('unauthenticated', msg(found ? 'worker_token_revoked' : 'worker_token_unknown'));
  };
}
