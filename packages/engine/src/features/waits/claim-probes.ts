import { idsOf } from '@daywheel/core/ids-of';
import { MAX_PROBE_TIME } from '@daywheel/core/limits';
import { SECOND } from '@daywheel/core/time/duration';
import type { RequestOf } from '@daywheel/protocol/calls';
import type { ProbeClaim } from '@daywheel/protocol/probe';
import { columns, type Queryable } from '../../database/connection';
import { inTransaction } from '../../database/session';
import type { Engine } from '../../runtime/engine';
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

/** Whether a worker may make the probe of the wait `w` of the instance `i`. The arguments are SQL for what it lacks. */
const suits = (onlyTrusted: string, lacksEngine: string): string =>
  `i.state = 'waiting' AND (NOT ${onlyTrusted} OR ${IS_TRUSTED}) AND (NOT ${lacksEngine} OR w.is_batched OR NOT ${NEEDS_ENGINE})`;

/** The limits `l` on the connections that the probes of the wait `w` use. */
const LIMITS =
  'connection_limit l WHERE l.project_id = w.project_id AND l.name = ANY(w.connections) AND l.attempts IS NOT NULL';
const IS_LIMITED = `(w.connections IS NOT NULL AND EXISTS (SELECT FROM ${LIMITS} OFFSET 0))`;

// It passes over rows that the writer has locked, and so can neither wait for the writer nor deadlock with it.
const CLAIM = `WITH due AS (
    SELECT taken.* FROM ${QUEUES}
      LEFT JOIN unnest($7::int[], $8::int[], $9::int[]) AS busy (id, batched, single) USING (id),
    LATERAL (
      SELECT i.id, i.version_id, i.kind, i.plan_time, i.session_time, i.params
      FROM wait w, LATERAL (SELECT * FROM instance WHERE id = w.instance_id OFFSET 0) i
      WHERE w.pool = $1 AND ${IN_QUEUE} AND w.due_at <= $2 AND ${suits('$10::bool', '$11::bool')}
        AND (NOT ${IS_LIMITED} OR w.instance_id = ANY($12::bigint[]))
      ORDER BY w.due_at
      LIMIT CASE WHEN queue.is_batched THEN coalesce(busy.batched, $5::int) ELSE coalesce(busy.single, $6::int) END
      FOR UPDATE OF w SKIP LOCKED
    ) taken
    WHERE NOT ${isShutOut('$1', 'p.id')} AND NOT EXISTS (SELECT FROM project_limit WHERE project_id = p.id AND attempts = 0)
  )
  UPDATE wait w SET worker_id = $3, due_at = $4, probe_id = nextval('probe_id_seq')
  FROM due WHERE w.instance_id = due.id AND w.instance_id = ANY(ARRAY(SELECT id FROM due))
  RETURNING /* not null */ w.probe_id AS "probeId", w.is_batched AS "isBatched", w.outcome IS DISTINCT FROM 'not_yet' AS "judgesWhen",
    due.id AS "instanceId", due.version_id AS "versionId",
    due.kind, due.plan_time AS "planTime", due.session_time AS "sessionTime", due.params`;

type Room = Pick<RequestOf<'probes'>, 'room' | 'busy'>;

/** Takes the probes that are due, as far as the worker has room. Of those on a connection with a limit, only the `admitted`. */
export function claimProbes(
  db: Queryable,
  { workerId, pool, onlyTrusted, lacksEngine }: Caller,
  { room, busy }: Room,
  now: number,
  admitted: number[] = [],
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
    admitted,
  ]);
}

/** The probes under way come first, and then, of each set of connections, the one that has been due longest. */
const ON_LIMITED = `SELECT * FROM (
    SELECT DISTINCT ON (w.due_at > $2, w.project_id, w.connections) w.instance_id AS id, w.project_id AS "projectId",
      /* not null */ w.due_at AS "dueAt", ARRAY(SELECT l.name FROM ${LIMITS}) AS names
    FROM wait w, LATERAL (SELECT * FROM instance WHERE id = w.instance_id OFFSET 0) i
    WHERE w.pool = $1 AND w.due_at IS NOT NULL AND (w.due_at <= $2 OR w.worker_id IS NOT NULL) AND ${IS_LIMITED}
      AND (w.due_at > $2 OR (${suits('$3::bool', '$4::bool')} AND NOT EXISTS (SELECT FROM ${LIMITS} AND l.attempts = 0)))
    ORDER BY w.due_at > $2, w.project_id, w.connections, w.due_at, w.instance_id
  ) first ORDER BY "dueAt" <= $2, "dueAt"`;

/**
 * A pool makes one probe at a time on a connection with a limit, beside its attempts. If probes took those places,
 * they would need the writer's lock, and a busy connection would never be probed.
 */
export function claimWithinLimits(
  engine: Engine,
  caller: Caller,
  room: Room,
  now: number,
): Promise<ProbeClaim[]> {
  const { pool, onlyTrusted, lacksEngine } = caller;
  return inTransaction(engine.orm, async (db) => {
    await db.query("SELECT FROM pg_advisory_xact_lock(hashtext('daywheel.probes'), hashtext($1))", [pool]);
    const waits = await db.query<{ id: number; projectId: number; dueAt: number; names: string[] }>(
      ON_LIMITED,
      [pool, now, onlyTrusted, lacksEngine],
    );
    const taken = new Set<string>();
    const admitted = waits.filter(({ projectId, dueAt, names }) => {
      const keys = names.map((name) => `${projectId} ${name}`);
      const isFree = !keys.some((key) => taken.has(key));
      // One that must wait holds its other connections too, so that it is not passed for ever.
      for (const key of keys) taken.add(key);
      return isFree && dueAt <= now;
    });
    return claimProbes(db, caller, room, now, idsOf(admitted));
  });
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
  /** One that is due uses a connection with a limit. */
  meetsLimits: boolean;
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
       has_waits AND EXISTS (SELECT FROM wait w WHERE w.pool = $3 AND w.due_at <= $4 AND ${IS_LIMITED}) AS "meetsLimits",
       CASE WHEN has_waits THEN ${earliest('due_at > $4')} END AS "nextAt"
     FROM worker w, LATERAL (SELECT EXISTS (SELECT FROM wait WHERE pool = $3 AND due_at IS NOT NULL) AS has_waits OFFSET 0) pool
     WHERE ${IS_CALLER}`,
    [caller.workerId, caller.connection, caller.pool, now],
  );
  if (!outlook) throw staleConnection();
  return outlook;
}
