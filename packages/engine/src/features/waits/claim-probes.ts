import { MAX_PROBE_TIME } from '@daywheel/core/limits';
import { SECOND } from '@daywheel/core/time/duration';
import type { RequestOf } from '@daywheel/protocol/calls';
import type { ProbeClaim } from '@daywheel/protocol/probe';
import { columns, type Queryable } from '../../database/connection';
import { WITH_LAST_SESSIONS } from '../../scheduling/dispatch/claim';
import { type Caller, IS_CALLER, staleConnection } from '../../scheduling/dispatch/leases';
import { IS_TRUSTED } from '../../scheduling/dispatch/needs';
import { isShutOut } from '../../scheduling/dispatch/reservations';

/** A probe that has no result by then is due again, so a wait outlasts any loss. */
const LOST_AFTER = MAX_PROBE_TIME + 30 * SECOND;

/** Each project has two queues in a pool, and room of its own in each. So none waits behind another's probes. */
const QUEUES = 'project p CROSS JOIN (VALUES (true), (false)) AS queue (is_batched)';
const IN_QUEUE = 'w.project_id = p.id AND w.is_batched = queue.is_batched';

const NEEDS_ENGINE =
  "EXISTS (SELECT FROM version WHERE id = i.version_id AND definition ? 'image' AND definition->'wait_for' ? 'shell' OFFSET 0)";

// It passes over rows that the writer has locked, and so can neither wait for the writer nor deadlock with it.
const CLAIM = `WITH due AS (
    SELECT taken.* FROM ${QUEUES}
      LEFT JOIN unnest($7::int[], $8::int[], $9::int[]) AS busy (id, batched, single) USING (id),
    LATERAL (
      SELECT i.id, i.version_id, i.kind, i.plan_time, i.session_time, i.params
      FROM wait w, LATERAL (SELECT * FROM instance WHERE id = w.instance_id OFFSET 0) i
      WHERE w.pool = $1 AND ${IN_QUEUE} AND w.due_at <= $2 AND i.state = 'waiting'
        AND (NOT $10::bool OR ${IS_TRUSTED}) AND (NOT $11::bool OR w.is_batched OR NOT ${NEEDS_ENGINE})
      ORDER BY w.due_at
      LIMIT CASE WHEN queue.is_batched THEN coalesce(busy.batched, $5::int) ELSE coalesce(busy.single, $6::int) END
      FOR UPDATE OF w SKIP LOCKED
    ) taken
    WHERE NOT ${isShutOut('$1', 'p.id')} AND NOT EXISTS (SELECT FROM project_limit WHERE project_id = p.id AND attempts = 0)
  )
  UPDATE wait w SET worker_id = $3, due_at = $4, probe_id = nextval('probe_id_seq')
  FROM due WHERE w.instance_id = due.id AND w.instance_id = ANY(ARRAY(SELECT id FROM due))
  RETURNING /* not null */ w.probe_id AS "probeId", w.is_batched AS "isBatched", due.id AS "instanceId", due.version_id AS "versionId",
    due.kind, due.plan_time AS "planTime", due.session_time AS "sessionTime", due.params`;

/** Takes the probes that are due, as far as the worker has room. */
export function claimProbes(
  db: Queryable,
  { workerId, pool, onlyTrusted, lacksEngine }: Caller,
  { room, busy }: Pick<RequestOf<'probes'>, 'room' | 'busy'>,
  now: number,
): Promise<ProbeClaim[]> {
  return db.query<ProbeClaim>(CLAIM, [
    pool,
    now,
    workerId,
    now + LOST_AFTER,
    room.batched,
    room.single,
    ...columns(busy, 'projectId', 'batched', 'single'),
    onlyTrusted,
    lacksEngine,
  ]);
}

/** Gives probes the `last_*` sessions that an attempt would get now. */
export async function addLastSessions(db: Queryable, probes: ProbeClaim[]): Promise<void> {
  if (probes.length === 0) return;
  const rows = await db.query<Pick<ProbeClaim, 'instanceId' | 'params'>>(
    `SELECT i.id AS "instanceId", ${WITH_LAST_SESSIONS} AS params FROM instance i WHERE i.id = ANY($1::bigint[]) AND i.attempts = 0`,
    columns(probes, 'instanceId'),
  );
  const found = new Map(rows.map(({ instanceId, params }) => [instanceId, params]));
  for (const probe of probes) probe.params = found.get(probe.instanceId) ?? probe.params;
}

export interface Outlook {
  /** The worker takes work, and a probe of its pool is due. */
  mayClaim: boolean;
  /** When the next probe after those falls due. */
  nextAt: number | null;
}

const earliest = (condition: string): string => `(
  SELECT min(due_at) FROM ${QUEUES}, LATERAL (
    SELECT due_at FROM wait w WHERE w.pool = $3 AND ${IN_QUEUE} AND ${condition} ORDER BY due_at LIMIT 1) first)`;

/** In a pool where nothing waits for data, this one look at an index is all that a worker's call costs. */
export async function outlookFor(db: Queryable, caller: Caller, now: number): Promise<Outlook> {
  const [outlook] = await db.query<Outlook>(
    `SELECT (has_waits AND NOT drained AND NOT draining AND ${earliest('due_at <= $4')} IS NOT NULL) IS TRUE AS "mayClaim",
       CASE WHEN has_waits THEN ${earliest('due_at > $4')} END AS "nextAt"
     FROM worker w, LATERAL (SELECT EXISTS (SELECT FROM wait WHERE pool = $3 AND due_at IS NOT NULL) AS has_waits OFFSET 0) pool
     WHERE ${IS_CALLER}`,
    [caller.workerId, caller.connection, caller.pool, now],
  );
  if (!outlook) throw staleConnection();
  return outlook;
}
