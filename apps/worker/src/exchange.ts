import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { isConnectionFault } from '@daywheel/engine/database/connection-fault';
import type { AttemptResult, Claim } from '@daywheel/protocol/attempt';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { type Exchange, exchange } from '@daywheel/engine/scheduling/dispatch/exchange';

/**
 * Runs an exchange so that one result which the engine refuses does not block the others. Refused results are
 * returned as `refused`.
 */
export async function exchangeOrSplit(
  engine: Engine,
  request: Exchange,
): Promise<{ claims: Claim[]; refused: AttemptResult[] }> {
  try {
    return { claims: await exchange(engine, request), refused: [] };
  } catch (error) {
    if (isConnectionFault(error) || request.results.length === 0) throw error;
  }
  const refused: AttemptResult[] = [];
  for (const result of request.results) {
    if (!(await recordAlone(engine, request, result))) refused.push(result);
  }
  const freeCapacity = Math.max(request.freeCapacity - refused.length, 0);
  return { claims: await exchange(engine, { ...request, results: [], freeCapacity }), refused };
}

/** Records the result or, in its place, a failure that says why not. False if even that is refused. */
async function recordAlone(engine: Engine, request: Exchange, result: AttemptResult): Promise<boolean> {
  const refusalOf = (only: AttemptResult): Promise<string | null> =>
    exchange(engine, { ...request, results: [only], freeCapacity: 0 }).then(
      () => null,
      (error: unknown) => (isConnectionFault(error) ? Promise.reject(error) : String(error)),
    );
  const cause = await refusalOf(result);
  if (cause === null) return true;
  const { attemptId } = result;
  engine.log.error({ attemptId, cause }, 'a result was refused');
  const message = serializeMessage(msg('result_not_recorded'));
  return (await refusalOf({ attemptId, reason: 'error', exitCode: null, message, code: null })) === null;
}
