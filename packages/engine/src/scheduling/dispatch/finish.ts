import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { columns } from '../../database/connection';
import type { AttemptResult } from '../../lifecycle/attempt';
import { gatherConsequences } from '../../lifecycle/reactions';
import { FAILS_SLA } from '../../lifecycle/transitions/advance';
import { moveStatement, runMoves } from '../../lifecycle/transitions/move';
import { follow } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';

const FINISH = moveStatement('finish', {
  moves: `ended AS (
      UPDATE attempt a SET ended_at = $1, exit_code = r.exit_code, message = r.message, code = coalesce(r.code, a.code),
        reason = CASE WHEN a.stop_for IS NULL THEN r.reason ELSE 'killed' END
      FROM unnest($5::bigint[], $6::text[], $7::int[], $8::text[], $9::text[], $10::bool[])
        AS r (id, reason, exit_code, message, code, goes_on)
      WHERE a.id = r.id AND (a.ended_at IS NULL) IS TRUE
      RETURNING a.instance_id, a.reason, a.stop_for, r.goes_on OR a.reason IS NOT NULL OR a.number > 1 AS goes_on
    ),
    moves AS MATERIALIZED (
      SELECT i.id, 'running'::instance_state AS was, outcome.state::instance_state, false AS held,
        CASE WHEN outcome.state = 'failed' THEN coalesce(e.reason, 'sla') END AS reason,
        CASE WHEN outcome.state = 'retrying' THEN $1 + v.rerun_interval END AS due_at
      FROM ended e JOIN instance i ON i.id = e.instance_id JOIN version v ON v.id = i.version_id,
      LATERAL (
        SELECT CASE
          WHEN v.type = 'workflow' AND e.goes_on THEN 'running'
          WHEN e.stop_for = 'rerun' THEN 'waiting'
          WHEN e.reason IS NULL THEN CASE WHEN ${FAILS_SLA} THEN 'failed' ELSE 'succeeded' END
          WHEN i.called_off THEN 'failed'
          WHEN e.reason <> 'killed' AND v.rerun_mode <> 'never' AND i.auto_reruns < v.rerun_times THEN 'retrying'
          ELSE 'failed' END AS state
      ) outcome
    )`,
});

/** PostgreSQL's text cannot hold a NUL, and one result must not block a batch for ever. */
const storable = (text: string | null): string | null => text && text.replaceAll('\0', '\uFFFD');

/** Ends attempts and settles. A late result from a worker that lost its lease matches no row, and is dropped. */
export async function finishIfRunning(tx: Tx, results: AttemptResult[], cause: Cause): Promise<void> {
  if (results.length === 0) return;
  const moved = await runMoves(tx, FINISH, cause, [
    ...columns(results, 'attemptId', 'reason', 'exitCode'),
    results.map(({ message }) => storable(message)),
    results.map(({ code }) => storable(code)),
    results.map((result) => tx.reactions.some((reaction) => reaction.continuesAfter?.(result))),
  ]);
  // An automatic rerun's timer was set by the statement, not by `advance`, which would announce it.
  if (moved.some(({ state }) => state === 'retrying')) tx.signals.add('timers');
  // Instances that stay running are dealt with first, so that settling never finds one half done.
  const continued = idsOf(moved.filter(({ state }) => state === 'running'));
  const next = await gatherConsequences(tx, (reaction) =>
    reaction.onContinued?.(tx, continued, results, cause),
  );
  await follow(tx, { ...next, moved: [...moved.filter(({ state }) => state !== 'running'), ...next.moved] });
}
