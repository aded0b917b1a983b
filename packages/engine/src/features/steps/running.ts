import type { FailureReason } from '@daywheel/core/lifecycle/states';
import type { Retry } from '@daywheel/workflow/operators/controls';
import type { Statement } from '../../database/transaction';
import type { Awaited } from '../../lifecycle/step-messages';
import { FAILS_SLA } from '../../lifecycle/transitions/advance';
import type { Tx } from '../../lifecycle/tx';

export type StopFor = 'kill' | 'rerun' | 'timeout';

/** A step, or the root of a run, whose attempt has ended while it is still `running`. */
export interface RunningStep {
  id: number;
  runId: number;
  isRoot: boolean;
  depth: number;
  attempts: number;
  autoReruns: number;
  dueAt: number | null;
  resume: boolean;
  retry: Retry | null;
  limit: number | null;
  awaits: Awaited | null;
  hasErrorStep: boolean;
  stopFor: StopFor | null;
  attemptId: number;
  attemptStartedAt: number;
  /** Of its latest attempt. When its children fail, their failure is written there too. */
  reason: FailureReason | null;
  message: string | null;
  /** The message of the step at which its failure began. */
  error: string | null;
  /** The task's own policy, which is for the root alone. */
  mayRerun: boolean;
  rerunTimes: number;
  rerunInterval: number;
  timeout: string | null;
  failsSla: boolean;
}

const IS_CALLED_OFF = '(SELECT called_off FROM instance WHERE id = coalesce(s.run_id, i.id))';

export const RUNNING_COLUMNS = `i.id, coalesce(s.run_id, i.id) AS "runId", i.parent_id IS NULL AS "isRoot",
  coalesce(cardinality(s.path), 0) AS depth, i.attempts, i.auto_reruns AS "autoReruns", i.due_at AS "dueAt",
  s.resume IS TRUE AS resume, s.retry, s.parallel_limit AS limit, s.awaits, s.on_error IS NOT NULL AS "hasErrorStep",
  coalesce(s.stop_for, a.stop_for) AS "stopFor", a.id AS "attemptId", a.started_at AS "attemptStartedAt",
  a.reason, a.message, s.error, v.rerun_mode <> 'never' AND NOT ${IS_CALLED_OFF} AS "mayRerun",
  v.rerun_times AS "rerunTimes",
  v.rerun_interval AS "rerunInterval", CASE WHEN i.parent_id IS NULL THEN v.definition->>'timeout' END AS timeout,
  ${FAILS_SLA} AS "failsSla"`;

/** $1 is now, and $2 the ids. */
export const FROM_RUNNING = `FROM unnest($2::bigint[]) AS chosen (id) JOIN instance i USING (id)
  JOIN version v ON v.id = i.version_id JOIN attempt a ON a.instance_id = i.id AND a.number = i.attempts
  LEFT JOIN step s ON s.id = i.id
  WHERE i.state::text = 'running' AND a.ended_at IS NOT NULL`;

const RUNNING: Statement = { name: 'running_steps', text: `SELECT ${RUNNING_COLUMNS} ${FROM_RUNNING}` };

export function readRunning(tx: Tx, ids: number[]): Promise<RunningStep[]> {
  return tx.run<RunningStep>(RUNNING, [tx.now, ids]);
}
