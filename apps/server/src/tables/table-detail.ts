import type { TableDetail, TableSlot, TableTask, TableWriter } from '@daywheel/core/api/tables';
import type { TaskRef } from '@daywheel/core/api/tasks';
import { MAX_LISTED } from '@daywheel/core/limits';
import { nextScheduled, type Timeline } from '@daywheel/core/schedule/timeline';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/runtime/engine';
import type { Caller } from '../auth/caller';
import { TASK_REF, TASKS_IN_PROJECTS } from '../tasks/task-refs';
import { type Progress, rankOf, readAround, type StoredSlot } from './freshness';
import { summarize } from './table-list';
import type { StoredTable } from './table-refs';
import { IS_SEEN, type Touch } from './table-tasks';

interface TaskRow extends TaskRef {
  projectId: number;
  owner: string | null;
  hasChecks: boolean;
  timeline: Timeline;
}

const NOTHING_SEEN = { written: null, due: null, dueCount: 0, gaps: [], next: null, nextRun: null };

const TASK_ROWS = `SELECT ${TASK_REF}, t.project_id AS "projectId", t.owner, (v.definition ? 'checks') IS TRUE AS "hasChecks", t.timeline
  FROM ${TASKS_IN_PROJECTS}`;

/** Tasks that only make checks come first, so that a table's checks are never cut off. */
const READERS = `${TASK_ROWS} WHERE t.id = ANY(ARRAY(
    SELECT r.id FROM task_table n JOIN task r ON r.id = n.task_id JOIN version rv ON rv.id = r.version_id
    WHERE n.table_id = $1 AND NOT n.writes AND ${IS_SEEN} ORDER BY rv.type <> 'checks', r.name, r.id LIMIT ${MAX_LISTED}
  )) ORDER BY v.type <> 'checks', t.name, t.id`;

function taskOf({ projectId, timeline: _timeline, ...task }: TaskRow, caller: Caller): TableTask {
  return caller.has('viewer', projectId)
    ? { ...task, isOpen: true }
    : { ...task, isOpen: false, owner: null, hasChecks: false };
}

async function readWriters(
  engine: Engine,
  caller: Caller,
  all: (Touch & Progress)[],
): Promise<TableWriter[]> {
  const writers = all.toSorted((a, b) => rankOf(a.freshness) - rankOf(b.freshness)).slice(0, MAX_LISTED);
  const [rows, around] = await Promise.all([
    engine.query<TaskRow>(`${TASK_ROWS} WHERE t.id = ANY($1::int[])`, [writers.map(({ taskId }) => taskId)]),
    readAround(
      engine,
      writers.map(({ taskId, written, due }) => ({ id: taskId, latest: (due ?? written)?.planTime ?? null })),
    ),
  ]);
  return writers.map(({ taskId, freshness, timezone, written, due, dueCount }) => {
    const row = rows.find(({ id }) => id === taskId)!;
    const task = { ...taskOf(row, caller), freshness };
    if (!task.isOpen) return { ...task, ...NOTHING_SEEN };
    const slotOf = (slot: StoredSlot): TableSlot => ({
      ...slot,
      planTime: formatTime(slot.planTime, timezone),
      endedAt: formatOptionalTime(slot.endedAt, timezone),
    });
    const { gaps, next } = around.get(taskId)!;
    return {
      ...task,
      written: written && slotOf(written),
      due: due && slotOf(due),
      dueCount,
      gaps: gaps.map(slotOf),
      next: next && slotOf(next),
      nextRun: formatOptionalTime(
        nextScheduled(row.timeline, engine.clock.now())?.planTime ?? null,
        timezone,
      ),
    };
  });
}

export async function readTableDetail(
  engine: Engine,
  caller: Caller,
  project: Project,
  table: StoredTable,
): Promise<TableDetail> {
  const [[summary], readers, scheduled] = await Promise.all([
    summarize(engine, caller, project, [table]),
    engine.query<TaskRow>(READERS, [table.id, caller.projectIds]),
    engine.query<{ name: string }>(
      `SELECT t.name FROM task_table n JOIN task t ON t.id = n.task_id JOIN version v ON v.id = t.version_id
       WHERE n.table_id = $1 AND n.writes AND t.project_id = $2 AND v.frequency IS NOT NULL ORDER BY t.name`,
      [table.id, project.id],
    ),
  ]);
  const { lastWritten: _lastWritten, ...row } = summary!.row;
  return {
    ...row,
    writers: await readWriters(engine, caller, summary!.writers),
    readers: readers.map((reader) => taskOf(reader, caller)),
    backfill: scheduled.map(({ name }) => name),
  };
}
