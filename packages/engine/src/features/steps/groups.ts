import { idsOf } from '@daywheel/core/ids-of';
import { type FailureReason, hasEnded } from '@daywheel/core/lifecycle/states';
import { about, msg } from '@daywheel/core/messages/message';
import { parseMessage, serializeMessage } from '@daywheel/core/messages/serialize';
import { SLA_STEP } from '@daywheel/workflow/step';
import type { Statement } from '../../database/transaction';
import type { Consequences } from '../../lifecycle/reactions';
import { FROM_ENDED_ATTEMPTS } from '../../lifecycle/transitions/after-attempt';
import { move, type Moved } from '../../lifecycle/transitions/move';
import type { Tx } from '../../lifecycle/tx';
import { closeStep, concludeSteps, type Ending, type Failure } from './conclude';
import { RUNNING_COLUMNS, type RunningStep } from './running';

interface Group extends RunningStep {
  /** Children under way, counted only as far as its limit. */
  live: number;
  /** Waiting children whose turn has come, as many as its limit. */
  ready: number[];
  failedChild: { name: string; reason: FailureReason; message: string | null; error: string | null } | null;
}

const CHILDREN = `FROM instance c JOIN step cs ON cs.id = c.id AND (cs.path IS NOT NULL AND cs.name <> '${SLA_STEP}') IS TRUE
  WHERE c.parent_id = i.id`;

// Each look at the children stops at the first few, so that a child's end costs the same among any number of them.
const GROUPS: Statement = {
  name: 'step_groups',
  text: `SELECT ${RUNNING_COLUMNS},
      (SELECT count(*) FROM (
        SELECT ${CHILDREN} AND c.state BETWEEN 'queued' AND 'paused' LIMIT coalesce(s.parallel_limit, 1)
      ) live) AS live,
      to_json(ARRAY(
        SELECT c.id FROM instance c WHERE c.parent_id = i.id AND c.state = 'waiting' AND c.unmet = 0
        ORDER BY c.id LIMIT s.parallel_limit
      )) AS ready,
      (SELECT json_build_object('name', cs.name, 'reason', c.reason, 'error', cs.error,
          'message', (SELECT message FROM attempt WHERE instance_id = c.id AND number = c.attempts))
        ${CHILDREN} AND c.state = 'failed' LIMIT 1) AS "failedChild"
    ${FROM_ENDED_ATTEMPTS}`,
};

const UNBLOCK: Statement = {
  name: 'unblock_steps',
  text: `UPDATE instance i SET unmet = i.unmet - met.count
    FROM (SELECT unnest(unblocks) AS id, count(*) FROM step WHERE id = ANY($1::bigint[]) GROUP BY 1) met
    WHERE i.id = met.id`,
};

const LEFT_WAITING: Statement = {
  name: 'steps_left_waiting',
  text: "SELECT id FROM instance WHERE parent_id = $1 AND state = 'waiting'",
};

const FORGET_LAST_RUN: Statement = {
  name: 'forget_last_run',
  text: 'UPDATE step SET resume = false, retry = NULL WHERE id = ANY($1::bigint[])',
};

/** What these moves mean for the groups that they happened in. It runs no statement for plain tasks' results. */
export async function settleSteps(tx: Tx, moved: Moved[]): Promise<Consequences> {
  const rerun = moved.filter(
    ({ was, state, parentId }) => parentId === null && hasEnded(was) && !hasEnded(state),
  );
  if (rerun.length > 0) await tx.run(FORGET_LAST_RUN, [idsOf(rerun)]);

  const ended = moved.filter(({ state, parentId }) => parentId !== null && hasEnded(state));
  const succeeded = idsOf(ended.filter(({ state }) => state === 'succeeded'));
  if (succeeded.length > 0) await tx.run(UNBLOCK, [succeeded]);
  return reviewGroups(tx, [...new Set(ended.flatMap(({ parentId }) => parentId ?? []))]);
}

/** Releases the children whose turn has come, and ends each step that has none left to wait for. */
export async function reviewGroups(tx: Tx, ids: number[]): Promise<Consequences> {
  const ready: number[][] = [];
  const endings: Ending[] = [];
  for (const group of ids.length > 0 ? await tx.run<Group>(GROUPS, [tx.now, ids]) : []) {
    const next = nextChildren(group);
    ready.push(next);
    if (next.length === 0 && group.live === 0) endings.push(await closeGroup(tx, group));
  }
  const { moved, released } = await concludeSteps(tx, endings, { cause: 'result' });
  return { moved, released: [...ready.flat(), ...released] };
}

/** With a limit on parallel steps, the children that still wait for room are treated as successors of a failed step. */
function nextChildren({ ready, live, limit, failedChild, stopFor }: Group): number[] {
  if (stopFor || (limit !== null && failedChild)) return [];
  return limit === null ? ready : ready.slice(0, limit - live);
}

async function closeGroup(tx: Tx, group: Group): Promise<Ending> {
  const failure = failureOf(group);
  await closeStep(tx, group, failure);
  if (failure) await dropWaitingChildren(tx, group.id);
  // If the group's attempt already has a failure, the child that has just ended is its `_error` step.
  return { step: group, outcome: failure ?? { kind: 'succeeded' }, afterErrorStep: group.reason !== null };
}

export async function dropWaitingChildren(tx: Tx, parentId: number): Promise<void> {
  const left = await tx.run<{ id: number }>(LEFT_WAITING, [parentId]);
  await move(
    tx,
    left.map(({ id }) => ({ id, was: 'waiting', state: 'skipped', reason: 'dropped' })),
    { cause: 'upstream' },
  );
}

function failureOf({ stopFor, timeout, reason, message, error, failedChild }: Group): Failure | null {
  if (stopFor === 'timeout')
    return {
      kind: 'failed',
      reason: 'timeout',
      message: serializeMessage(msg('run_timed_out', { timeout: timeout! })),
    };
  if (stopFor) return { kind: 'failed', reason: 'killed', message: null };
  if (reason) return { kind: 'failed', reason, message, error };
  if (!failedChild) return null;
  const cause = failedChild.message ?? failedChild.reason;
  return {
    kind: 'failed',
    ofChild: true,
    reason: failedChild.reason,
    message: serializeMessage(
      failedChild.error === null
        ? about(failedChild.name, parseMessage(cause))
        : msg('failed_in_group', { group: failedChild.name, failure: parseMessage(cause) }),
    ),
    error: failedChild.error ?? cause,
  };
}
