import type { Statement } from '../../database/transaction';
import type { Claim } from '@daywheel/protocol/attempt';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { moveStatement, runMoves } from '../../lifecycle/transitions/move';
import type { Tx } from '../../lifecycle/tx';

/** The columns of a Claim, from the attempt `a` and its instance `i`. */
export const CLAIM_COLUMNS = `a.id AS "attemptId", a.number, a.version_id AS "versionId", i.id AS "instanceId",
  i.parent_id AS "parentId", i.kind, i.plan_time AS "planTime", i.session_time AS "sessionTime", i.params`;

const IN_TURN = "ORDER BY kind = 'backfill', priority DESC, plan_time, id";

/**
 * True of the instance `i` if a site administrator was the first to publish its code. A later version can hold the
 * same code under another name, as when it follows an output that somebody else has moved.
 */
export const IS_TRUSTED = `(
  SELECT (SELECT site_admin FROM account WHERE lower(name) = lower(same.created_by)) FROM version own JOIN version same USING (task_id)
  WHERE own.id = i.version_id AND (same.id = own.id OR same.number < own.number)
    AND same.definition = own.definition AND same.bundle_hash IS NOT DISTINCT FROM own.bundle_hash
  ORDER BY same.number LIMIT 1) IS TRUE`;

/**
 * Bounds the search for earlier scheduled instances. Without it, a backfill of dates before the task was first
 * scheduled would scan all its own instances.
 */
const SCHEDULED_SINCE = `CASE WHEN i.kind = 'backfill'
  THEN (SELECT (timeline->0->>'from')::bigint FROM task WHERE id = i.task_id) ELSE 0 END`;

const lastSession = (condition: string): string => `(
  SELECT e.session_time::text FROM task_instance e
  WHERE e.task_id = i.task_id AND e.plan_time < i.plan_time AND e.run_group_id = ${SCHEDULE_GROUP} AND ${condition}
    AND e.plan_time >= ${SCHEDULED_SINCE}
  ORDER BY e.plan_time DESC LIMIT 1)`;

const claimFrom = (name: string, queued: string): Statement =>
  moveStatement(name, {
    moves: `room AS MATERIALIZED (
      SELECT CASE WHEN EXISTS (SELECT FROM worker WHERE id = $5 AND lease_until > clock_timestamp())
        THEN greatest(0, least($7::int, (
          SELECT slots - (
            SELECT count(*) FROM attempt a WHERE ended_at IS NULL AND (SELECT pool FROM worker WHERE id = a.worker_id) = $6
          ) FROM pool WHERE name = $6 AND slots IS NOT NULL
        ))) ELSE 0 END AS capacity
    ),
    reserved AS MATERIALIZED (
      ${queued} AND (kind = 'backfill') = true ${IN_TURN} LIMIT (SELECT ($8::int + capacity) / 10 FROM room)
    ),
    moves AS (
      SELECT id, 'queued'::instance_state AS was, 'running'::instance_state AS state,
        NULL::text AS reason, NULL::bigint AS due_at, NULL::instance_timer AS timer, false AS held
      FROM (
        SELECT id FROM reserved
        UNION ALL
        (${queued} AND id <> ALL(ARRAY(SELECT id FROM reserved)) ${IN_TURN}
          LIMIT (SELECT capacity - (SELECT count(*) FROM reserved) FROM room))
      ) chosen
    )`,
    alsoSet: `attempts = i.attempts + 1,
    params = CASE WHEN i.attempts > 0 OR i.parent_id IS NOT NULL THEN i.params
      ELSE nullif(coalesce(i.params, '{}') || jsonb_strip_nulls(jsonb_build_object(
        'last_executed_session', ${lastSession('e.attempts > 0')},
        'last_succeeded_session', ${lastSession("e.state = 'succeeded'")})), '{}') END`,
    result: `, claimed AS MATERIALIZED (SELECT nextval('attempt_id_seq') AS attempt_id, * FROM moved),
    started AS (
      INSERT INTO attempt (id, instance_id, started_at, number, version_id, worker_id)
      SELECT attempt_id, id, $1, attempts, version_id, $5 FROM claimed
    )
    SELECT ${CLAIM_COLUMNS}
    FROM claimed i, LATERAL (SELECT i.attempt_id AS id, i.attempts AS number, i.version_id) a`,
  });

const QUEUED = "SELECT id FROM instance i WHERE state = 'queued' AND pool = $6";
const CLAIM = claimFrom('claim', QUEUED);
// A statement of its own, because PostgreSQL sets up every subquery of a plan, even one that it will not run.
const CLAIM_TRUSTED = claimFrom('claim_trusted', `${QUEUED} AND ${IS_TRUSTED}`);

/** How many attempts each pool has started since a backfill's last turn, which is every tenth. */
const sinceBackfillTurn = new Map<string, number>();

/** Starts attempts of the pool's first queued instances. A worker whose lease has run out gets none. */
export async function claimIfQueued(
  tx: Tx,
  { workerId, pool, onlyTrusted = false }: { workerId: number; pool: string; onlyTrusted?: boolean },
  capacity: number,
): Promise<Claim[]> {
  if (capacity <= 0) return [];
  const filled = sinceBackfillTurn.get(pool) ?? 0;
  const claims = await runMoves<Claim>(tx, onlyTrusted ? CLAIM_TRUSTED : CLAIM, { cause: 'claim' }, [
    workerId,
    pool,
    capacity,
    filled,
  ]);
  sinceBackfillTurn.set(pool, (filled + claims.length) % 10);
  return claims;
}
