import type { Slot } from '@daywheel/core/schedule/schedule';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { InstanceTemplate } from '../../lifecycle/reads/instance-templates';
import type { RunGroup } from '../../lifecycle/run-groups';
import type { Tx } from '../../lifecycle/tx';

export interface InstanceRow extends Pick<Slot, 'planTime' | 'sessionTime' | 'date'> {
  id: number;
  template: InstanceTemplate;
  notBefore: number;
  dueAt: number | null;
  slaAt: number | null;
  unmet: number;
  paused: boolean;
  lane: number | undefined;
}

/** `count` instances that differ from the first only in their ids, and in that all their times move on by `step`. */
interface Series {
  first: InstanceRow;
  step: number;
  count: number;
}

const isShifted = (from: number | null, to: number | null, by: number): boolean =>
  to === (from === null ? null : from + by);

function continues({ first, step, count }: Series, row: InstanceRow): boolean {
  const shift = row.planTime - first.planTime;
  return (
    (count === 1 || shift === step * count) &&
    row.id === first.id + count &&
    row.template === first.template &&
    row.date === first.date &&
    row.unmet === first.unmet &&
    row.paused === first.paused &&
    row.lane === first.lane &&
    isShifted(first.sessionTime, row.sessionTime, shift) &&
    isShifted(first.notBefore, row.notBefore, shift) &&
    isShifted(first.dueAt, row.dueAt, shift) &&
    isShifted(first.slaAt, row.slaAt, shift)
  );
}

/** Writing and parsing a value for each column of each instance costs half as much again as inserting them. */
function seriesOf(rows: InstanceRow[]): Series[] {
  const series: Series[] = [];
  for (const row of rows) {
    const last = series.at(-1);
    if (last && continues(last, row)) last.step = (row.planTime - last.first.planTime) / last.count++;
    else series.push({ first: row, step: 0, count: 1 });
  }
  return series;
}

const INSERT: Statement = {
  name: 'insert_instances',
  text: `INSERT INTO instance (kind, admitted, run_group_id, params, created_at, changed_at, wait_since, state, paused_for,
      id, plan_time, session_time, not_before, due_at, sla_at,
      plan_date, unmet, paused, lane, project_id, task_id, version_id, pool, priority)
    SELECT $2::instance_kind, $2 <> 'backfill', $3::bigint, $4::jsonb, $1::bigint, $1, $1,
      CASE WHEN paused THEN 'paused'::instance_state ELSE 'waiting' END, CASE WHEN paused THEN '{task}'::text[] ELSE '{}' END,
      id + n, plan_time + n * step, session_time + n * step, not_before + n * step, due_at + n * step, sla_at + n * step,
      plan_date, unmet, paused, lane, project_id, task_id, version_id, pool, priority
    FROM (
      SELECT generate_series(0, count - 1) AS n, * FROM unnest($5::bigint[], $6::int[],
        $7::bigint[], $8::bigint[], $9::bigint[], $10::bigint[], $11::bigint[], $12::bigint[], $13::date[], $14::int[],
        $15::bool[], $16::int[], $17::int[], $18::int[], $19::int[], $20::text[], $21::smallint[]
      ) AS series (step, count, id, plan_time, session_time, not_before, due_at, sla_at, plan_date, unmet,
        paused, lane, project_id, task_id, version_id, pool, priority)
    ) given`,
};

export async function insertInstances(
  tx: Tx,
  rows: InstanceRow[],
  runGroup: RunGroup,
  params?: Record<string, string>,
): Promise<void> {
  const series = seriesOf(rows);
  const firsts = series.map(({ first }) => first);
  const templates = firsts.map(({ template }) => template);
  await tx.run(INSERT, [
    tx.now,
    runGroup.kind,
    runGroup.id,
    params,
    ...columns(series, 'step', 'count'),
    ...columns(
      firsts,
      'id',
      'planTime',
      'sessionTime',
      'notBefore',
      'dueAt',
      'slaAt',
      'date',
      'unmet',
      'paused',
      'lane',
    ),
    ...columns(templates, 'projectId', 'taskId', 'versionId', 'pool', 'priority'),
  ]);
}
