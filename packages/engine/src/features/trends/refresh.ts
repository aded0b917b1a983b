import { dateOfDay } from '@daywheel/core/time/date';
import { DAY, SECOND } from '@daywheel/core/time/duration';
import { localDay, startOfDay } from '@daywheel/core/time/zone';
import {
  BASELINE_DAYS,
  daysToKeep,
  MAX_TREND_DAYS,
  summarizeDay,
  type TrendDay,
} from '@daywheel/core/trends/days';
import { RANKINGS, reachOf, scoresOf } from '@daywheel/core/trends/rankings';
import { columns } from '../../database/connection';
import type { Engine } from '../../runtime/engine';
import { REREAD_AFTER } from './follow-attempts';
import { readRuns, type Run, type Stretch } from './read-runs';
import { packDays, type StoredDays, unpackDays } from './series';

const ENROLLED_AT_ONCE = 5000;
/** Scoring them takes a few tens of milliseconds of the server's thread. */
const TASKS_AT_ONCE = 40;
/** The scheduler notes a missed deadline a moment after it. */
const AFTER_DEADLINE = 5 * SECOND;

/** A new task that has not run and has no deadline has nothing to read. Its first attempt makes it due. */
const IS_BLANK = `r.task_id IS NULL AND t.created_at > $1::bigint - ${DAY}
  AND (SELECT number = 1 AND NOT definition ? 'sla' FROM version WHERE id = t.version_id)
  AND NOT EXISTS (SELECT FROM task_instance WHERE task_id = t.id AND attempts > 0 OFFSET 0)`;

/** Another zone has other days, so the task is read afresh. A new version may have brought a deadline. */
const ENROL = `
  INSERT INTO trend_task AS r (task_id, project_id, version_id, zone, due_at, read_at)
  SELECT t.id, t.project_id, t.version_id, p.timezone, CASE WHEN is_blank IS NOT TRUE THEN $1::bigint END, CASE WHEN is_blank THEN $1::bigint END
  FROM task t JOIN project p ON p.id = t.project_id LEFT JOIN trend_task r ON r.task_id = t.id,
    LATERAL (SELECT ${IS_BLANK} AS is_blank) fresh
  WHERE t.version_id IS NOT NULL AND (r.task_id IS NULL OR r.version_id <> t.version_id OR r.zone <> p.timezone)
  LIMIT ${ENROLLED_AT_ONCE} FOR KEY SHARE OF t SKIP LOCKED
  ON CONFLICT (task_id) DO UPDATE SET version_id = excluded.version_id, zone = excluded.zone, revision = r.revision + 1,
    due_at = least(r.due_at, excluded.due_at), read_at = CASE WHEN r.zone = excluded.zone THEN r.read_at END
  RETURNING task_id AS id`;

/** Makes a batch of new and changed tasks due. Returns whether there may be more. */
export async function enrolTasks(engine: Engine): Promise<boolean> {
  return (await engine.query<{ id: number }>(ENROL, [engine.clock.now()])).length === ENROLLED_AT_ONCE;
}

interface Due {
  id: number;
  revision: number;
  zone: string;
  readAt: number | null;
  staleDays: number[];
  days: StoredDays | null;
  prunedBefore: number | null;
  hasDeadline: boolean;
  /** Where the baseline of a task that seldom runs begins. */
  earliest: number | null;
}

const DUE = `
  SELECT r.task_id AS id, r.revision, r.zone, r.read_at AS "readAt", r.stale_days AS "staleDays", s.days,
    t.pruned_before AS "prunedBefore", t.has_deadline IS TRUE AS "hasDeadline",
    CASE WHEN r.read_at IS NULL THEN (SELECT min(plan_time) FROM (
      SELECT plan_time FROM task_instance WHERE task_id = r.task_id AND plan_time < $1 - ${(MAX_TREND_DAYS + 1) * DAY}
      ORDER BY plan_time DESC LIMIT ${BASELINE_DAYS}) earlier) END AS earliest
  FROM (SELECT * FROM trend_task WHERE due_at <= $1 ORDER BY due_at, task_id LIMIT ${TASKS_AT_ONCE}) r
    LEFT JOIN LATERAL (SELECT days FROM trend_series WHERE task_id = r.task_id OFFSET 0) s ON true,
    LATERAL (
      SELECT pruned_before, state <> 'offline' AND (SELECT definition ? 'sla' FROM version WHERE id = task.version_id) AS has_deadline
      FROM task WHERE id = r.task_id OFFSET 0) t`;

const STORE = `
  WITH given AS MATERIALIZED (
    SELECT * FROM json_to_recordset($2) AS g (id int, revision int, "dueAt" bigint, "staleDays" int[], "ranUntil" int,
      "comparableUntil" int, days json)
  ), kept AS (
    UPDATE trend_task t SET revision = t.revision + 1, read_at = $1, due_at = g."dueAt", stale_days = g."staleDays",
      ran_until = g."ranUntil", comparable_until = g."comparableUntil"
    FROM given g WHERE t.task_id = g.id AND t.revision = g.revision RETURNING t.task_id, t.project_id, g.days
  ), series AS (
    INSERT INTO trend_series (task_id, days) SELECT task_id, days FROM kept WHERE days IS NOT NULL
    ON CONFLICT (task_id) DO UPDATE SET days = excluded.days
  ), scored AS MATERIALIZED (
    SELECT k.task_id, k.project_id, s.first_day, s.ranking, s.scores::real[]
    FROM unnest($3::int[], $4::int[], $5::text[], $6::text[]) AS s (task_id, first_day, ranking, scores) JOIN kept k USING (task_id)
  ), dropped AS (
    DELETE FROM trend_rank WHERE task_id = ANY(ARRAY(SELECT task_id FROM kept WHERE days IS NOT NULL))
      AND (task_id, ranking) NOT IN (SELECT task_id, ranking FROM scored)
  )
  INSERT INTO trend_rank (task_id, project_id, first_day, ranking, scores) SELECT * FROM scored
  ON CONFLICT (task_id, ranking) DO UPDATE SET first_day = excluded.first_day, scores = excluded.scores`;

/** One task's reading, while it is under way. */
interface Reading {
  task: Due;
  today: number;
  /** The days to read, each range with its first and its last. */
  ranges: [number, number][];
  /** The days that are complete, and the runs of the one that is being read. */
  days: TrendDay[];
  current: { day: number; runs: Run[] } | null;
  /** The days that may yet change, and the first time at which one may. */
  openDays: Set<number>;
  openUntil: number;
}

const midnightOf = (day: number, zone: string): number => startOfDay(dateOfDay(day), zone);

function readingOf(task: Due, now: number): Reading {
  const { zone, readAt, earliest, hasDeadline, staleDays } = task;
  const today = localDay(now, zone);
  const oldest = today - MAX_TREND_DAYS - BASELINE_DAYS;
  // An instance can meet or miss a deadline with no attempt, so such a task's new days are always read.
  const sinceLast = hasDeadline && readAt !== null ? Math.max(localDay(readAt, zone), oldest) : Infinity;
  const from = readAt === null ? Math.min(oldest, localDay(earliest ?? now, zone)) : sinceLast;
  const stale = staleDays.filter((day) => day < from && day <= today).sort((a, b) => a - b);
  const ranges = stale.map((day): [number, number] => [day, day]);
  if (from <= today) ranges.push([from, today]);
  return { task, today, ranges, days: [], current: null, openDays: new Set(), openUntil: Infinity };
}

function stretchesOf({ task: { id, zone }, ranges }: Reading): Stretch[] {
  return ranges.map(([first, last]) => ({
    taskId: id,
    from: midnightOf(first, zone),
    to: midnightOf(last + 1, zone),
  }));
}

function closeDay(reading: Reading): void {
  if (reading.current) reading.days.push(summarizeDay(reading.current.day, reading.current.runs));
  reading.current = null;
}

function addRun(reading: Reading, run: Run): void {
  const day = localDay(run.planTime, reading.task.zone);
  if (run.openUntil !== null) {
    reading.openDays.add(day);
    reading.openUntil = Math.min(reading.openUntil, run.openUntil);
  }
  if (run.attempts === 0 && run.margin === null && !run.missedDeadline) return;
  // Clocks that go back over midnight return to a day that has been closed.
  if (reading.current && day > reading.current.day) closeDay(reading);
  (reading.current ??= { day, runs: [] }).runs.push(run);
}

/** Null if nothing was read. A day of which retention has removed a part stays as it was summarized. */
function daysAfter({ task, today, ranges, days }: Reading): TrendDay[] | null {
  if (ranges.length === 0 || (task.days === null && days.length === 0)) return null;
  const prunedUntil = task.prunedBefore === null ? -Infinity : localDay(task.prunedBefore, task.zone);
  const kept = unpackDays(task.days).filter(
    ({ day }) => day <= prunedUntil || !ranges.some(([first, last]) => day >= first && day <= last),
  );
  const keptDays = new Set(kept.map(({ day }) => day));
  return daysToKeep([...kept, ...days.filter(({ day }) => !keptDays.has(day))], today);
}

function nextReading(
  { task, today, openDays, openUntil }: Reading,
  now: number,
): { dueAt: number | null; staleDays: number[] } {
  const early = task.staleDays.filter((day) => day > today);
  const tomorrow = task.hasDeadline || early.length > 0 ? midnightOf(today + 1, task.zone) : Infinity;
  const next = Math.min(openUntil + AFTER_DEADLINE, tomorrow);
  return {
    dueAt: next === Infinity ? null : Math.max(next, now + REREAD_AFTER),
    staleDays: [...early, ...openDays],
  };
}

async function store(engine: Engine, readings: Reading[], now: number): Promise<void> {
  if (readings.length === 0) return;
  readings.forEach(closeDay);
  const results = readings.map((reading) => ({ reading, days: daysAfter(reading) }));
  const rows = results.map(({ reading, days }) => ({
    id: reading.task.id,
    revision: reading.task.revision,
    ...nextReading(reading, now),
    ...reachOf(days ?? unpackDays(reading.task.days)),
    days: days && packDays(days),
  }));
  const ranks = results.flatMap(({ reading: { task, today }, days }) =>
    RANKINGS.map((ranking) => ({ ranking, scores: scoresOf(ranking, days ?? [], today) }))
      .filter(({ scores }) => scores.some((score) => score !== null))
      .map(({ ranking, scores }) => ({
        id: task.id,
        firstDay: today - MAX_TREND_DAYS,
        ranking,
        scores: `{${scores.map(String).join()}}`,
      })),
  );
  await engine.query(STORE, [
    now,
    JSON.stringify(rows),
    ...columns(ranks, 'id', 'firstDay', 'ranking', 'scores'),
  ]);
}

/**
 * Reads the stale days of some due tasks again, and scores the tasks. It yields after each bounded piece of work,
 * whether that was on old history, and yields nothing if no task is due.
 */
export async function* refreshTasks(engine: Engine): AsyncGenerator<{ isHistory: boolean }> {
  const now = engine.clock.now();
  const left = (await engine.query<Due>(DUE, [now])).map((task) => readingOf(task, now));
  if (left.length === 0) return;
  const byId = new Map(left.map((reading) => [reading.task.id, reading]));
  let isHistory = false;
  for await (const { runs, unfinished } of readRuns(engine, left.flatMap(stretchesOf))) {
    for (const run of runs) {
      const reading = byId.get(run.taskId)!;
      addRun(reading, run);
      isHistory ||= reading.task.readAt === null && run.planTime < now - DAY;
    }
    const done = left.splice(0, unfinished === undefined ? left.length : left.indexOf(byId.get(unfinished)!));
    await store(engine, done, now);
    for (const { task } of done) byId.delete(task.id);
    yield { isHistory };
  }
  if (left.length === 0) return;
  await store(engine, left, now);
  yield { isHistory };
}
