import { MAX_LOAD_DAYS } from '@daywheel/core/api/trends';
import { idsOf } from '@daywheel/core/ids-of';
import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { endOfHour, localDay, startOfHour } from '@daywheel/core/time/zone';
import { columns } from '../../database/connection';
import type { Engine } from '../../runtime/engine';
import { QUEUED_AT, STEP_LEFT_AT } from './attempt-spans';

// Attempts get their ids under the writer's lock, so a cursor finds every one, and dispatch does nothing for Trends.

const BATCH = 2000;
const LOAD_KEPT_FOR = (MAX_LOAD_DAYS + 2) * DAY;
/** However often a task runs, it is read no more often than this. */
export const REREAD_AFTER = 5 * MINUTE;

interface Cursor {
  revision: number;
  attemptId: number;
  live: number[];
  historyUntil: number;
}

interface Followed {
  id: number;
  taskId: number;
  projectId: number;
  zone: string;
  pool: string;
  planTime: number;
  isBackfill: boolean;
  queuedAt: number | null;
  startedAt: number;
  leftAt: number | null;
}

interface Load {
  projectId: number;
  pool: string;
  hour: number;
  running: number;
  queued: number;
}

/** Starts it at the oldest attempt whose load is kept. Only their ids are indexed, so it is found by halving. */
async function placeCursor(engine: Engine): Promise<void> {
  const since = engine.clock.now() - LOAD_KEPT_FOR;
  const [last] = await engine.query<{ id: number }>('SELECT coalesce(max(id), 0) AS id FROM attempt');
  let [low, high] = [0, last!.id];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [next] = await engine.query<{ at: number }>(
      'SELECT started_at AS at FROM attempt WHERE id > $1 ORDER BY id LIMIT 1',
      [middle],
    );
    if (next && next.at < since) low = middle + 1;
    else high = middle;
  }
  await engine.query(
    'INSERT INTO trend_cursor (attempt_id, history_until) VALUES ($1, $2) ON CONFLICT DO NOTHING',
    [low, last!.id],
  );
}

async function readCursor(engine: Engine): Promise<Cursor> {
  const [cursor] = await engine.query<Cursor>(
    'SELECT revision, attempt_id AS "attemptId", to_json(live) AS live, history_until AS "historyUntil" FROM trend_cursor',
  );
  if (cursor) return cursor;
  await placeCursor(engine);
  return readCursor(engine);
}

const FOLLOWED = `
  SELECT a.id, i.task_id AS "taskId", i.project_id AS "projectId", p.timezone AS zone, v.pool, i.plan_time AS "planTime",
    i.kind = 'backfill' AS "isBackfill", CASE WHEN a.ended_at IS NOT NULL THEN ${QUEUED_AT} END AS "queuedAt",
    a.started_at AS "startedAt",
    CASE WHEN a.ended_at IS NOT NULL AND v.type = 'workflow' THEN ${STEP_LEFT_AT} ELSE a.ended_at END AS "leftAt"
  FROM (
      (SELECT id, instance_id, version_id, started_at, ended_at FROM attempt WHERE id > $1 ORDER BY id LIMIT ${BATCH})
      UNION ALL SELECT id, instance_id, version_id, started_at, ended_at FROM attempt WHERE id = ANY($2::bigint[])
    ) a,
    LATERAL (SELECT task_id, project_id, plan_time, kind FROM instance WHERE id = a.instance_id OFFSET 0) i,
    LATERAL (SELECT pool, type FROM version WHERE id = a.version_id OFFSET 0) v,
    LATERAL (SELECT timezone FROM project WHERE id = i.project_id OFFSET 0) p`;

/** Of two servers that have read the same attempts, only one moves the cursor and counts them. */
const STORE = `
  WITH moved AS (
    UPDATE trend_cursor SET revision = revision + 1, attempt_id = $2, live = $3 WHERE revision = $1 RETURNING revision
  ), counted AS (
    INSERT INTO trend_load AS l (project_id, pool, hour, running, queued)
    SELECT n.* FROM unnest($4::int[], $5::text[], $6::bigint[], $7::bigint[], $8::bigint[]) AS n (project_id), moved
    WHERE EXISTS (SELECT FROM project WHERE id = n.project_id)
    ON CONFLICT (project_id, hour, pool) DO UPDATE SET running = l.running + excluded.running, queued = l.queued + excluded.queued
  )
  UPDATE trend_task t SET revision = t.revision + 1, stale_days = ARRAY(SELECT DISTINCT unnest(t.stale_days || s.days)),
    due_at = least(t.due_at, greatest(t.read_at + ${REREAD_AFTER}, $11::bigint))
  FROM (SELECT task_id, array_agg(day) AS days FROM unnest($9::int[], $10::int[]) AS s (task_id, day) GROUP BY 1) s, moved
  WHERE t.task_id = s.task_id`;

function loadOf(ended: Followed[], since: number): Load[] {
  const loads = new Map<string, Load>();
  for (const { projectId, pool, zone, isBackfill, queuedAt, startedAt, leftAt } of ended) {
    const add = (part: 'running' | 'queued', from: number, to: number): void => {
      for (let at = Math.max(from, since); at < to; at = endOfHour(at, zone)) {
        const hour = startOfHour(at, zone);
        const key = `${projectId} ${hour} ${pool}`;
        if (!loads.has(key)) loads.set(key, { projectId, pool, hour, running: 0, queued: 0 });
        loads.get(key)![part] += Math.min(to, endOfHour(at, zone)) - at;
      }
    };
    add('running', startedAt, leftAt!);
    // A backfill takes what is left over, so its queue says nothing of a pool's size.
    if (!isBackfill) add('queued', queuedAt ?? startedAt, startedAt);
  }
  return [...loads.values()];
}

function staleDaysOf(attempts: Followed[]): { taskId: number; day: number }[] {
  const days = attempts
    .filter(({ isBackfill }) => !isBackfill)
    .map(({ taskId, planTime, zone }) => ({ taskId, day: localDay(planTime, zone) }));
  return [...new Map(days.map((one) => [`${one.taskId} ${one.day}`, one])).values()];
}

/** Takes a batch of attempts: adds those that have ended to their pools' load, and notes the days to read again. */
export async function followAttempts(engine: Engine): Promise<{ hasMore: boolean; isHistory: boolean }> {
  const cursor = await readCursor(engine);
  const attempts = await engine.query<Followed>(FOLLOWED, [cursor.attemptId, cursor.live]);
  const fresh = attempts.filter(({ id }) => id > cursor.attemptId);
  const ended = attempts.filter(({ leftAt }) => leftAt !== null);
  const live = attempts.filter(({ leftAt }) => leftAt === null);
  const isHistory = cursor.attemptId < cursor.historyUntil;
  // The last attempts of the history may have been removed since.
  const reached =
    fresh.length > 0 ? Math.max(...idsOf(fresh)) : Math.max(cursor.attemptId, cursor.historyUntil);
  if (reached === cursor.attemptId && live.length === cursor.live.length)
    return { hasMore: false, isHistory };

  const now = engine.clock.now();
  // A task's first reading finds its history by itself.
  const news = ended.filter(({ id }) => id > cursor.historyUntil || id <= cursor.attemptId);
  await engine.query(STORE, [
    cursor.revision,
    reached,
    idsOf(live),
    ...columns(loadOf(ended, now - LOAD_KEPT_FOR), 'projectId', 'pool', 'hour', 'running', 'queued'),
    ...columns(staleDaysOf(news), 'taskId', 'day'),
    now,
  ]);
  return { hasMore: fresh.length === BATCH || reached < cursor.historyUntil, isHistory };
}

export async function forgetOldLoad(engine: Engine): Promise<void> {
  await engine.query(
    'DELETE FROM trend_load WHERE project_id = ANY(ARRAY(SELECT id FROM project)) AND hour < $1',
    [engine.clock.now() - LOAD_KEPT_FOR],
  );
}
