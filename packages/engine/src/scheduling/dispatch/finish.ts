import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { afterAttempt, type Outcome } from '@daywheel/core/lifecycle/outcome';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { AttemptResult } from '@daywheel/protocol/attempt';
import { freedBy, releaseAfterAttempts } from '../../lifecycle/dependencies/release';
import { gatherConsequences } from '../../lifecycle/reactions';
import { FAILS_SLA } from '../../lifecycle/transitions/advance';
import {
  circumstancesOf,
  ENDED_ATTEMPT_COLUMNS,
  type EndedAttempt,
  FROM_ENDED_ATTEMPTS,
  moveAfterAttempts,
} from '../../lifecycle/transitions/after-attempt';
import { type Moved, MOVED_COLUMNS, moveStatement, runMoves } from '../../lifecycle/transitions/move';
import { follow } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { storeResultValues } from '../../lifecycle/values/store';
import { CONNECTION_STEP } from './needs';
import { wakeProjects } from './project-limits';
import { skipRuledOut } from './ruled-out';

/**
 * Ends the attempts. A plain success, which nobody stopped and no SLA spoils, leaves nothing to decide. It is recorded
 * here, to save the hand-off a round trip. Every other instance stays `running` until `afterAttempt` has been asked.
 * A step's later attempts are never plain, because the earlier ones may have left children and variables.
 */
const FINISH = moveStatement('finish', {
  moves: `ended AS (
      UPDATE attempt a SET ended_at = $1, exit_code = r.exit_code, message = r.message, code = coalesce(r.code, a.code),
        reason = CASE WHEN a.stop_for IS NULL THEN r.reason ELSE 'killed' END
      FROM unnest($5::bigint[], $6::text[], $7::int[], $8::text[], $9::text[], $10::bool[])
        AS r (id, reason, exit_code, message, code, goes_on)
      WHERE a.id = r.id AND (a.ended_at IS NULL) IS TRUE
      RETURNING a.instance_id, a.number, a.reason IS NULL AND NOT r.goes_on AS is_plain
    ),
    moves AS MATERIALIZED (
      SELECT i.id, 'running'::instance_state AS was,
        CASE WHEN e.is_plain AND NOT ${FAILS_SLA} AND (v.type <> 'workflow' OR e.number = 1)
          THEN 'succeeded' ELSE 'running' END::instance_state AS state,
        NULL::text AS reason, NULL::bigint AS due_at, NULL::instance_timer AS timer, false AS held
      FROM ended e JOIN instance i ON i.id = e.instance_id JOIN version v ON v.id = i.version_id
    )`,
  result: `SELECT ${MOVED_COLUMNS},
      state = 'running' AND EXISTS (SELECT FROM version WHERE id = moved.version_id AND type = 'workflow' OFFSET 0)
        AS "isContinued",
      (SELECT project_id FROM project_limit WHERE project_id = moved.project_id
        AND (attempts IS NOT NULL OR moved.needs >= ${CONNECTION_STEP})) AS "limitedProject"
    FROM moved`,
});

const ENDED_ATTEMPTS: Statement = {
  name: 'ended_attempts',
  text: `SELECT ${ENDED_ATTEMPT_COLUMNS} ${FROM_ENDED_ATTEMPTS}`,
};

/** PostgreSQL's text cannot hold a NUL, and one result must not block a batch for ever. */
const storable = (text: string | null): string | null => text && text.replaceAll('\0', '\uFFFD');

/** Ends attempts and settles. A late result from a worker that lost its lease matches no row, and is dropped. */
export async function finishIfRunning(
  tx: Tx,
  results: AttemptResult[],
  cause: Cause,
  onFreed?: (ids: number[]) => void,
): Promise<void> {
  if (results.length === 0) return;
  storeResultValues(tx, results);
  const finishing = runMoves<Moved & { isContinued: boolean; limitedProject: number | null }>(
    tx,
    FINISH,
    cause,
    [
      ...columns(results, 'attemptId', 'reason', 'exitCode'),
      results.map(({ message }) => storable(message)),
      results.map(({ code }) => storable(code)),
      results.map(
        (result) => result.isRuledOut ?? tx.reactions.some((reaction) => reaction.continuesAfter?.(result)),
      ),
    ],
  );
  // No task waits for a workflow's step.
  const isReleased = results.some(({ step }) => !step);
  const attemptIds = isReleased ? results.map(({ attemptId }) => attemptId) : [];
  const [ended, released] = await Promise.all([finishing, releaseAfterAttempts(tx, attemptIds)]);
  const succeeded = ended
    .filter(({ state }) => state === 'succeeded')
    .map((moved) => Object.assign(moved, { isReleased }));
  const freed = await freedBy(tx, released, succeeded);
  await wakeProjects(tx, [...new Set(ended.flatMap(({ limitedProject }) => limitedProject ?? []))]);
  const running = ended.filter(({ state }) => state === 'running');
  const skipped = running.length > 0 ? await skipRuledOut(tx, idsOf(running), results, cause) : [];
  const rest = running.filter(({ id }) => !skipped.some((moved) => moved.id === id));
  const undecided = idsOf(rest.filter(({ isContinued }) => !isContinued));
  const continued = idsOf(rest.filter(({ isContinued }) => isContinued));
  // All are decided before any is settled, so that settling never finds one half done.
  const decided = await concludeTasks(tx, undecided, cause);
  const next = await gatherConsequences(tx, (reaction) =>
    reaction.onContinued?.(tx, continued, results, cause),
  );
  onFreed?.(freed);
  await follow(tx, { ...next, moved: [...succeeded, ...skipped, ...decided, ...next.moved] }, freed);
}

async function concludeTasks(tx: Tx, ids: number[], cause: Cause): Promise<Moved[]> {
  if (ids.length === 0) return [];
  const decided = (await tx.run<EndedAttempt>(ENDED_ATTEMPTS, [tx.now, ids])).map((ended) => {
    const outcome: Outcome = ended.reason ? { kind: 'failed', reason: ended.reason } : { kind: 'succeeded' };
    return { id: ended.id, ...afterAttempt(outcome, circumstancesOf(ended), tx.now) };
  });
  return moveAfterAttempts(tx, decided, cause);
}
