import type { CheckHistory, CheckResultView } from '@daywheel/core/api/checks';
import { areOfEarlierRun } from '@daywheel/core/checks/result';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { measurementsOf } from '@daywheel/core/definition/types/checks';
import { groupsByKey } from '@daywheel/core/group-by';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';

/** Those of the instance's last attempt that got as far as its checks. */
export async function checksOfInstance(db: Queryable, id: number): Promise<Untranslated<CheckResultView>[]> {
  const rows = await db.query<CheckResultView>(
    `SELECT name, attempt, severity, outcome, value, expected, message, offending FROM check_result
     WHERE instance_id = $1 AND attempt = (SELECT max(attempt) FROM check_result WHERE instance_id = $1) ORDER BY position`,
    [id],
  );
  return rows.map((row) => ({ ...row, message: parseMessage(row.message) }));
}

type Row = Omit<CheckHistory['results'][number], 'planTime' | 'isOfEarlierRun'> & {
  name: string;
  planTime: number;
  state: InstanceState;
  attempts: number;
};

/** Of the checks that the task's published version has, or of the one that is named. */
export async function checkHistory(
  db: Queryable,
  taskId: number,
  { name, limit }: { name?: string; limit: number },
): Promise<CheckHistory[]> {
  const [version] = await db.query<{ checks: TaskDefinition['checks'] | null; timezone: string }>(
    "SELECT v.definition->'checks' AS checks, v.timezone FROM task t JOIN version v ON v.id = t.version_id WHERE t.id = $1",
    [taskId],
  );
  if (!version) return [];
  const names =
    name === undefined ? (version.checks ?? []).flatMap(measurementsOf).map((each) => each.name) : [name];
  const rows = await db.query<Row>(
    `SELECT r.name, instance_id AS "instanceId", r.plan_time AS "planTime", attempt, severity, outcome, value, expected,
       i.state, i.attempts
     FROM unnest($2::text[]) AS asked (name), LATERAL (
       SELECT * FROM check_result WHERE task_id = $1 AND name = asked.name AND NOT is_draft
       ORDER BY plan_time DESC, reported_by DESC LIMIT $3
     ) r, LATERAL (SELECT state, attempts FROM instance WHERE id = r.instance_id OFFSET 0) i ORDER BY plan_time, reported_by`,
    [taskId, names, limit],
  );
  const byName = groupsByKey(rows, (row) => row.name);
  return names.map((each) => ({
    name: each,
    results: (byName.get(each) ?? []).map(({ name: _name, planTime, state, attempts, ...result }) => ({
      ...result,
      isOfEarlierRun: areOfEarlierRun({ state, attempts, checks: [result] }),
      planTime: formatTime(planTime, version.timezone),
    })),
  }));
}
