import { localDate, startOfHour } from '@daywheel/core/time/zone';
import { columns, type Queryable } from '../../database/connection';
import { coversSlot, scheduledResultAt } from '../../lifecycle/dependencies/slot-result';
import {
  IN_SPAN,
  removedSuccesses,
  SPANS,
  type TaskSpan,
} from '../../scheduling/generation/removed-successes';
import type { Plan } from './plan';
import { BackfillSlots, REACH } from './slots';

/** Plan times, by task id. */
type Times = Map<number, Set<number> | Map<number, unknown>>;

function taskSpansOf(times: Times): TaskSpan[] {
  return [...times].map(([taskId, ofTask]) => {
    const sorted = Float64Array.from(ofTask.keys()).sort();
    return { taskId, first: sorted[0], last: sorted.at(-1) };
  });
}

/**
 * A backfill's success counts unless the scheduled instance has failed or been skipped since. So it also counts while
 * that is still pending: the data is there, and a backfill need not wait for the second run.
 */
const isNotOverturned = (alias: string): string => `${scheduledResultAt(alias)} NOT IN ('failed', 'skipped')`;

const SUCCEEDED = `FROM task_instance i WHERE ${IN_SPAN} AND state = 'succeeded'`;

const SUCCESSES = `SELECT s.task_id AS "taskId", to_json(ARRAY(
    SELECT plan_time ${SUCCEEDED} AND ${coversSlot('i')} AND (kind = 'scheduled' OR ${isNotOverturned('i')})
    UNION ALL SELECT plan_time FROM removed_slot r WHERE ${IN_SPAN} AND state = 'succeeded' AND ${isNotOverturned('r')}
  )) AS times FROM ${SPANS}`;

const PART_SUCCESSES = `SELECT s.task_id AS "taskId", to_json(ARRAY(SELECT plan_time ${SUCCEEDED} AND NOT stands_in)) AS times
  FROM ${SPANS}`;

interface Successes {
  taskId: number;
  times: number[];
}

function drop(times: Times, successes: Successes[]): number {
  let dropped = 0;
  for (const { taskId, times: succeeded } of successes) {
    for (const time of succeeded) dropped += Number(times.get(taskId)?.delete(time));
  }
  return dropped;
}

/** Removes the times at which the task's whole slot has a success, scheduled or backfilled. */
export async function dropSucceeded(db: Queryable, times: Times): Promise<number> {
  const spans = taskSpansOf(times);
  const rows = await db.query<Successes>(SUCCESSES, columns(spans, 'taskId', 'first', 'last'));
  return drop(times, [...rows, ...(await removedSuccesses(db, spans))]);
}

/** A success for a part of an old slot counts where the present schedule asks for no more than a part. */
async function dropSucceededParts(db: Queryable, times: Times, tasks: Plan['tasks']): Promise<number> {
  const rows = await db.query<Successes>(
    PART_SUCCESSES,
    columns(taskSpansOf(times), 'taskId', 'first', 'last'),
  );
  const parts = rows.map(({ taskId, times: succeeded }) => {
    const slots = BackfillSlots.of(tasks.get(taskId)!.timeline);
    return { taskId, times: succeeded.filter((time) => slots?.isPartAt(time)) };
  });
  return drop(times, parts);
}

interface EarlierSuccesses {
  taskId: number;
  frequency: 'day' | 'hour';
  zone: string;
  successes: [planTime: number, date: string][];
}

const UNDER_EARLIER_VERSIONS = `
  SELECT t.id AS "taskId", v.frequency, v.timezone AS zone, to_json(ARRAY(
    SELECT json_build_array(plan_time, plan_date) FROM task_instance i
    WHERE task_id = t.id AND plan_time BETWEEN s.first - ${REACH} AND s.last + ${REACH}
      AND kind <> 'manual' AND state = 'succeeded' AND version_id <> v.id
      AND (SELECT frequency FROM version WHERE id = i.version_id) = v.frequency
  )) AS successes
  FROM ${SPANS} JOIN task t ON t.id = s.task_id
  JOIN version v ON v.id = t.version_id WHERE v.frequency IN ('day', 'hour')`;

/**
 * Removes the times that a backfill of these tasks has no need to run. Those include the times of a day task whose
 * date has a success at another time, and likewise for an hour task.
 */
export async function dropDone(db: Queryable, times: Times, tasks: Plan['tasks']): Promise<number> {
  let dropped = (await dropSucceeded(db, times)) + (await dropSucceededParts(db, times, tasks));
  const rows = await db.query<EarlierSuccesses>(
    UNDER_EARLIER_VERSIONS,
    columns(taskSpansOf(times), 'taskId', 'first', 'last'),
  );
  for (const { taskId, frequency, zone, successes } of rows.filter((row) => row.successes.length > 0)) {
    const unitOf = (time: number, date?: string): string | number =>
      frequency === 'day' ? (date ?? localDate(time, zone)) : startOfHour(time, zone);
    const ofTask = times.get(taskId)!;
    // A success at a time that is still listed has already been found not to count.
    const atOtherTimes = successes.filter(([time]) => !ofTask.has(time));
    const done = new Set(atOtherTimes.map(([time, date]) => unitOf(time, date)));
    for (const time of ofTask.keys()) if (done.has(unitOf(time))) dropped += Number(ofTask.delete(time));
  }
  return dropped;
}
