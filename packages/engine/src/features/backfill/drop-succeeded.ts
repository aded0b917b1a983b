import { hasTime, type RangeSet, subtract } from '@daywheel/core/schedule/range-set';
import { setOf, timesOf } from '@daywheel/core/schedule/slot-range';
import { rangesBetween, type Timeline } from '@daywheel/core/schedule/timeline';
import { localDate, startOfHour } from '@daywheel/core/time/zone';
import { chunk } from 'es-toolkit';
import { coversSlot, scheduledResultAt } from '../../lifecycle/dependencies/slot-result';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { type BackfillSlots, REACH } from './slots';
import {
  type Corners,
  cornersOf,
  IN_SPAN,
  rangesThrough,
  spanColumns,
  SPANS,
  type Times,
} from './stored-times';

/**
 * A backfill's success counts unless the scheduled instance has failed or been skipped since. So it also counts while
 * that is still pending: the data is there, and a backfill need not wait for the second run.
 */
const isNotOverturned = (alias: string): string => `${scheduledResultAt(alias)} NOT IN ('failed', 'skipped')`;

const SUCCEEDED = `FROM task_instance i WHERE ${IN_SPAN} AND state = 'succeeded'`;

const SUCCESSES = `SELECT s.task_id AS "taskId", ${cornersOf(`
    SELECT plan_time ${SUCCEEDED} AND ${coversSlot('i')} AND (kind = 'scheduled' OR ${isNotOverturned('i')})
    UNION ALL SELECT plan_time FROM removed_slot r WHERE ${IN_SPAN} AND state = 'succeeded' AND ${isNotOverturned('r')}`)} AS corners
  FROM ${SPANS}`;

interface Pruned {
  taskId: number;
  timeline: Timeline;
  first: number;
  until: number;
  exceptions: Corners;
}

/** A scheduled slot that retention has gone past had a success, unless something is still stored of it. */
const PRUNED = `
  SELECT t.id AS "taskId", timeline, s.first, least(pruned_before, s.last + 1) AS until, ${cornersOf(`
      SELECT plan_time FROM removed_slot WHERE ${IN_SPAN}
      UNION ALL SELECT plan_time FROM task_instance WHERE ${IN_SPAN} AND run_group_id = ${SCHEDULE_GROUP}`)} AS exceptions
  FROM ${SPANS} JOIN task t ON t.id = s.task_id
  WHERE pruned_before > s.first`;

const PART_SUCCESSES = `SELECT s.task_id AS "taskId", to_json(ARRAY(SELECT plan_time ${SUCCEEDED} AND NOT stands_in)) AS parts
  FROM ${SPANS}`;

function drop(times: Times, taskId: number, succeeded: RangeSet): void {
  times.set(taskId, subtract(times.get(taskId)!, succeeded));
}

/** Removes the times at which the task's whole slot has a success, scheduled or backfilled. */
export async function dropSucceeded(snapshot: Snapshot, times: Times): Promise<void> {
  const spans = spanColumns(snapshot, times);
  for (const { taskId, corners } of await snapshot.query<{ taskId: number; corners: Corners }>(
    SUCCESSES,
    spans,
  ))
    drop(times, taskId, rangesThrough(corners));
  for (const { taskId, timeline, first, until, exceptions } of await snapshot.query<Pruned>(PRUNED, spans)) {
    const scheduled = rangesBetween(timeline, first, until).filter(({ missing }) => !missing);
    drop(times, taskId, subtract(scheduled, rangesThrough(exceptions)));
  }
}

type SlotsOfTasks = Map<number, BackfillSlots | null>;

/** A success for a part of an old slot counts where the present schedule asks for no more than a part. */
async function dropSucceededParts(snapshot: Snapshot, times: Times, slots: SlotsOfTasks): Promise<void> {
  const spans = spanColumns(snapshot, times);
  for (const { taskId, parts } of await snapshot.query<{ taskId: number; parts: number[] }>(
    PART_SUCCESSES,
    spans,
  ))
    drop(times, taskId, setOf(parts.filter((time) => slots.get(taskId)?.isPartAt(time))));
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

/** Successes under earlier versions are listed, so those of only this many tasks are held at a time. */
const TASKS_LISTED_AT_ONCE = 20;

/** Removes the times of a day task whose date has a success at another time, and likewise for an hour task. */
async function dropMoved(snapshot: Snapshot, times: Times, taskIds: number[]): Promise<void> {
  const spans = spanColumns(snapshot, new Map(taskIds.map((taskId) => [taskId, times.get(taskId)!])));
  const rows = await snapshot.query<EarlierSuccesses>(UNDER_EARLIER_VERSIONS, spans);
  for (const { taskId, frequency, zone, successes } of rows.filter((row) => row.successes.length > 0)) {
    const unitOf = (time: number, date?: string): string | number =>
      frequency === 'day' ? (date ?? localDate(time, zone)) : startOfHour(time, zone);
    const ofTask = times.get(taskId)!;
    // A success at a time that is still listed has already been found not to count.
    const atOtherTimes = successes.filter(([time]) => !hasTime(ofTask, time));
    const done = new Set(atOtherTimes.map(([time, date]) => unitOf(time, date)));
    times.set(taskId, setOf(ofTask.flatMap(timesOf).filter((time) => !done.has(unitOf(time)))));
  }
}

/** Removes the times that a backfill of these tasks has no need to run. */
export async function dropDone(snapshot: Snapshot, times: Times, slots: SlotsOfTasks): Promise<void> {
  await dropSucceeded(snapshot, times);
  await dropSucceededParts(snapshot, times, slots);
  for (const taskIds of chunk([...times.keys()], TASKS_LISTED_AT_ONCE))
    await dropMoved(snapshot, times, taskIds);
}
