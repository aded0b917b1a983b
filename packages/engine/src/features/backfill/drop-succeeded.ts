import { localDate, startOfHour } from '@daywheel/core/time/zone';
import { columns, type Queryable } from '../../database/connection';
import { removedSuccesses, type TaskSpan } from '../../scheduling/generation/removed-successes';
import { REACH } from './slots';

/** Plan times, by task id. */
type Times = Map<number, Set<number> | Map<number, unknown>>;

function taskSpansOf(times: Times): TaskSpan[] {
  return [...times].map(([taskId, ofTask]) => {
    const sorted = Float64Array.from(ofTask.keys()).sort();
    return { taskId, first: sorted[0], last: sorted.at(-1) };
  });
}

/** Removes the times at which the task has a success, scheduled or backfilled. */
export async function dropSucceeded(db: Queryable, times: Times): Promise<number> {
  const spans = taskSpansOf(times);
  const rows = await db.query<{ taskId: number; times: number[] }>(
    `SELECT s.task_id AS "taskId", to_json(ARRAY(
       SELECT plan_time FROM instance WHERE task_id = s.task_id AND plan_time BETWEEN s.first AND s.last
         AND origin >= 0 AND parent_id IS NULL AND state = 'succeeded'
     )) AS times FROM unnest($1::int[], $2::bigint[], $3::bigint[]) AS s (task_id, first, last)`,
    columns(spans, 'taskId', 'first', 'last'),
  );
  let dropped = 0;
  for (const { taskId, times: succeeded } of [...rows, ...(await removedSuccesses(db, spans))]) {
    for (const time of succeeded) dropped += Number(times.get(taskId)?.delete(time));
  }
  return dropped;
}

interface EarlierSuccesses {
  taskId: number;
  frequency: 'day' | 'hour';
  zone: string;
  successes: [planTime: number, date: string][];
}

const UNDER_EARLIER_VERSIONS = `
  SELECT t.id AS "taskId", v.frequency, v.timezone AS zone, to_json(ARRAY(
    SELECT json_build_array(plan_time, plan_date) FROM instance i
    WHERE task_id = t.id AND plan_time BETWEEN s.first - ${REACH} AND s.last + ${REACH}
      AND origin >= 0 AND parent_id IS NULL AND state = 'succeeded' AND version_id <> v.id
      AND (SELECT frequency FROM version WHERE id = i.version_id) = v.frequency
  )) AS successes
  FROM unnest($1::int[], $2::bigint[], $3::bigint[]) AS s (id, first, last) JOIN task t USING (id)
  JOIN version v ON v.id = t.version_id WHERE v.frequency IN ('day', 'hour')`;

/** Also removes the times of a day task whose date has a success at another time, and likewise for an hour task. */
export async function dropDone(db: Queryable, times: Times): Promise<number> {
  let dropped = await dropSucceeded(db, times);
  const rows = await db.query<EarlierSuccesses>(
    UNDER_EARLIER_VERSIONS,
    columns(taskSpansOf(times), 'taskId', 'first', 'last'),
  );
  for (const { taskId, frequency, zone, successes } of rows.filter((row) => row.successes.length > 0)) {
    const unitOf = (time: number, date?: string): string | number =>
      frequency === 'day' ? (date ?? localDate(time, zone)) : startOfHour(time, zone);
    const done = new Set(successes.map(([time, date]) => unitOf(time, date)));
    const ofTask = times.get(taskId)!;
    for (const time of ofTask.keys()) if (done.has(unitOf(time))) dropped += Number(ofTask.delete(time));
  }
  return dropped;
}
