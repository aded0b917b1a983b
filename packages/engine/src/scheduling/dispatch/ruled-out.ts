import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { afterAttempt } from '@daywheel/core/lifecycle/outcome';
import type { AttemptResult } from '@daywheel/protocol/attempt';
import type { Statement } from '../../database/transaction';
import {
  circumstancesOf,
  ENDED_ATTEMPT_COLUMNS,
  type EndedAttempt,
  FROM_ENDED_ATTEMPTS,
  moveAfterAttempts,
} from '../../lifecycle/transitions/after-attempt';
import type { Moved } from '../../lifecycle/transitions/move';
import type { Tx } from '../../lifecycle/tx';

/** One that was stopped meanwhile ends as any stopped attempt does. */
const RULED_OUT: Statement = {
  name: 'ruled_out_attempts',
  text: `SELECT ${ENDED_ATTEMPT_COLUMNS} ${FROM_ENDED_ATTEMPTS} AND (a.id = ANY($3::bigint[])) IS TRUE AND coalesce(s.stop_for, a.stop_for) IS NULL`,
};

/** The code never started, so the attempt does not count: a task that may run only once can still run. */
const TAKE_BACK: Statement = {
  name: 'take_back_attempts',
  text: `WITH uncounted AS (
      UPDATE instance SET attempts = attempts - 1, started_at = NULL WHERE id = ANY($1::bigint[]) RETURNING id, attempts
    ), reads AS (
      UPDATE instance_value v SET attempts = CASE WHEN v.attempts > i.attempts THEN i.attempts ELSE -1 END
      FROM uncounted i WHERE v.instance_id = i.id
    )
    DELETE FROM attempt a USING uncounted i WHERE a.instance_id = i.id AND a.number = i.attempts + 1`,
};

/** Skips those of these instances whose attempt has ended because its `when` was false. */
export async function skipRuledOut(
  tx: Tx,
  ids: number[],
  results: AttemptResult[],
  cause: Cause,
): Promise<Moved[]> {
  const attemptIds = results.filter(({ isRuledOut }) => isRuledOut).map(({ attemptId }) => attemptId);
  if (attemptIds.length === 0) return [];
  const ended = await tx.run<EndedAttempt>(RULED_OUT, [tx.now, ids, attemptIds]);
  const decided = ended.map((one) => ({
    id: one.id,
    ...afterAttempt({ kind: 'ruled_out' }, circumstancesOf(one), tx.now),
  }));
  const [moved] = await Promise.all([
    moveAfterAttempts(tx, decided, cause),
    tx.run(TAKE_BACK, [idsOf(ended)]),
  ]);
  return moved;
}
