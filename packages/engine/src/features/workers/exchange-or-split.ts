import { Refusal } from '@daywheel/core/refusal';
import { type AttemptResult, unrecordedResult } from '@daywheel/protocol/attempt';
import { isConnectionFault } from '../../database/connection-fault';
import type { Engine } from '../../runtime/engine';
import { type Exchange, exchange, type Exchanged } from '../../scheduling/dispatch/exchange';

const isAboutTheCall = (error: unknown): boolean => error instanceof Refusal || isConnectionFault(error);

/** Runs an exchange so that one result which the database refuses does not block the others. */
export async function exchangeOrSplit(
  engine: Engine,
  request: Exchange,
): Promise<Exchanged & { refused: number[] }> {
  try {
    return { ...(await exchange(engine, request)), refused: [] };
  } catch (error) {
    if (isAboutTheCall(error) || request.results.length === 0) throw error;
  }
  const refused: number[] = [];
  for (const result of request.results) {
    if (!(await recordAlone(engine, request, result))) refused.push(result.attemptId);
  }
  const freeCapacity = Math.max(request.freeCapacity - refused.length, 0);
  return { ...(await exchange(engine, { ...request, results: [], freeCapacity })), refused };
}

/** Records the result or, in its place, a failure that says why not. False if even that is refused. */
async function recordAlone(engine: Engine, request: Exchange, result: AttemptResult): Promise<boolean> {
  const refusalOf = (only: AttemptResult): Promise<string | null> =>
    exchange(engine, { ...request, results: [only], freeCapacity: 0, known: undefined }).then(
      () => null,
      (error: unknown) => (isAboutTheCall(error) ? Promise.reject(error) : String(error)),
    );
  const cause = await refusalOf(result);
  if (cause === null) return true;
  engine.log.error({ attemptId: result.attemptId, cause }, 'a result was refused');
  return (await refusalOf(unrecordedResult(result.attemptId))) === null;
}
