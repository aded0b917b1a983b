import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { Timer } from '@daywheel/core/lifecycle/outcome';
import type { InstanceKind, InstanceState, Reason } from '@daywheel/core/lifecycle/states';
import { columns } from '../../database/connection';
import { ENDED } from '../../database/ended-states';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../tx';

export interface Move {
  id: number;
  /** The guard: an instance in any other state is left alone. */
  was: InstanceState;
  state: InstanceState;
  reason?: Reason | null;
  dueAt?: number | null;
  /** What `dueAt` stands for. An instance has one if, and only if, it is `running` with a due time. */
  timer?: Timer;
  held?: boolean;
}

export interface Moved {
  id: number;
  was: InstanceState;
  state: InstanceState;
  reason: Reason | null;
  taskId: number;
  planTime: number;
  kind: InstanceKind;
  runGroupId: number;
  parentId: number | null;
  /** It has been rerun, or has missed its SLA, so its success may close an alert. */
  wasRerunOrLate: boolean;
  /** It stopped counting towards its task's limit, and another instance of the task is held back by that limit. */
  freedPlace: boolean;
}

export interface Unsettled extends Moved {
  /** It has succeeded, and the dependencies on it have been met already. */
  isReleased?: boolean;
}

const IS_RERUN = `(m.state = 'waiting' AND (i.state IN ${ENDED} OR i.state = 'running'))`;
const IS_AUTO_RERUN = "(m.state = 'retrying' AND i.state = 'running')";

/** When an instance ends it loses its pauses, except one that an operator set. */
const SHEDS_PAUSES = `(i.paused AND m.state IN ${ENDED})`;
const PAUSED_BY_HAND = "'operator' = ANY(i.paused_for)";

export const MOVED_COLUMNS = `id, was, state, reason, task_id AS "taskId", plan_time AS "planTime", kind, run_group_id AS "runGroupId",
  parent_id AS "parentId", is_rerun OR sla_missed AS "wasRerunOrLate",
  was IN ('queued', 'running') AND EXISTS (SELECT FROM instance h WHERE h.held AND h.task_id = moved.task_id)
    AS "freedPlace"`;
const MOVED = `SELECT ${MOVED_COLUMNS} FROM moved`;

interface MoveSql {
  /** Common table expressions, the last being `moves (id, was, state, reason, due_at, timer, held)`. */
  moves: string;
  /** Further assignments to the instance `i`. */
  alsoSet?: string;
  /** What follows the update, which is `moved`: further expressions and a SELECT. */
  result?: string;
}

/**
 * The one statement that changes an instance's state, and writes its history with it.
 * `IS TRUE` hides the guard from the planner, which would otherwise read the whole index of that state.
 * Parameters $1 to $4 are those of `runMoves`; the caller's begin at $5.
 */
export function moveStatement(name: string, { moves, alsoSet, result = MOVED }: MoveSql): Statement {
  const text = `WITH ${moves},
    moved AS (
      UPDATE instance i SET
        state = m.state, reason = m.reason, due_at = m.due_at, timer = m.timer, held = m.held,
        changed_at = CASE WHEN m.state = i.state THEN i.changed_at ELSE $1::bigint END,
        started_at = CASE WHEN ${IS_RERUN} THEN NULL
          WHEN m.state = 'running' OR (m.state = 'succeeded' AND i.state <> 'failed') THEN coalesce(i.started_at, $1)
          ELSE i.started_at END,
        ended_at = CASE WHEN m.state IN ${ENDED} THEN coalesce(i.ended_at, $1) END,
        sla_at = CASE WHEN m.state = 'skipped' OR (m.state = 'succeeded' AND i.sla_at >= $1) THEN NULL ELSE i.sla_at END,
        sla_missed = i.sla_missed AND NOT ${IS_RERUN},
        admitted = i.admitted AND NOT (${IS_RERUN} AND i.lane IS NOT NULL),
        paused = CASE WHEN ${SHEDS_PAUSES} THEN ${PAUSED_BY_HAND} ELSE i.paused END,
        paused_for = CASE WHEN NOT ${SHEDS_PAUSES} THEN i.paused_for WHEN ${PAUSED_BY_HAND} THEN '{operator}' ELSE '{}' END,
        is_rerun = i.is_rerun OR ${IS_RERUN},
        wait_since = CASE WHEN ${IS_RERUN} THEN $1 ELSE i.wait_since END,
        auto_reruns = CASE WHEN ${IS_RERUN} THEN 0 ELSE i.auto_reruns + ${IS_AUTO_RERUN}::int END,
        not_before = CASE WHEN ${IS_AUTO_RERUN} THEN m.due_at
          WHEN ${IS_RERUN} AND i.auto_reruns > 0 THEN least(i.not_before, $1) ELSE i.not_before END
        ${alsoSet ? `, ${alsoSet}` : ''}
      FROM moves m WHERE i.id = m.id AND (i.state = m.was) IS TRUE
      RETURNING i.*, m.was
    ),
    history AS (
      INSERT INTO instance_event (instance_id, at, state, reason, cause, actor, comment)
      SELECT id, $1, state, reason, $2, $3, $4 FROM moved WHERE state <> was
    )
    ${result}`;
  return { name, text };
}

export async function runMoves<Row = Moved>(
  tx: Tx,
  statement: Statement,
  cause: Cause,
  values: unknown[],
): Promise<Row[]> {
  const rows = await tx.run<Row>(statement, [tx.now, cause.cause, cause.actor, cause.comment, ...values]);
  if (rows.length > 0) tx.signals.add('changed');
  return rows;
}

const MOVE = moveStatement('move', {
  moves: `moves AS (
    SELECT id, was, state, reason, due_at, timer, held IS TRUE AS held
    FROM unnest($5::bigint[], $6::instance_state[], $7::instance_state[], $8::text[], $9::bigint[],
      $10::instance_timer[], $11::bool[]) AS given (id, was, state, reason, due_at, timer, held)
  )`,
});

/**
 * Only changes states, and leaves the consequences to `settle`. A move to `waiting` from `running` or from an
 * ended state is a rerun, which resets the instance's counts and timers.
 */
export async function move(tx: Tx, moves: Move[], cause: Cause): Promise<Moved[]> {
  if (moves.length === 0) return [];
  return runMoves(tx, MOVE, cause, columns(moves, 'id', 'was', 'state', 'reason', 'dueAt', 'timer', 'held'));
}

// With the new state as a constant, PostgreSQL has a fraction of the expressions to set up.
const QUEUE = moveStatement('queue', {
  moves: `moves AS (
    SELECT id, was, 'queued'::instance_state AS state, NULL::text AS reason, due_at, NULL::instance_timer AS timer, false AS held
    FROM unnest($5::bigint[], $6::instance_state[], $7::bigint[]) AS given (id, was, due_at)
  )`,
  result: 'SELECT WHERE false',
});

/** Puts instances in the queue. Nothing follows from that, so the next statement need not wait for it. */
export function enqueue(tx: Tx, moves: Pick<Move, 'id' | 'was' | 'dueAt'>[], cause: Cause): void {
  if (moves.length === 0) return;
  tx.leaveRunning(runMoves<object>(tx, QUEUE, cause, columns(moves, 'id', 'was', 'dueAt')));
  tx.signals.add('changed');
}

/** Writes a history row for something that left the state as it was, such as pausing a running instance. */
export async function record(tx: Tx, ids: number[], { cause, actor, comment }: Cause): Promise<void> {
  if (ids.length === 0) return;
  await tx.query(
    `INSERT INTO instance_event (instance_id, at, state, reason, cause, actor, comment)
     SELECT id, $2, state, reason, $3, $4, $5 FROM instance WHERE id = ANY($1::bigint[])`,
    [ids, tx.now, cause, actor, comment],
  );
  tx.signals.add('changed');
}
