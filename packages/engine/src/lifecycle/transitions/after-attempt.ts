import { backoffOf } from '@daywheel/core/definition/policy';
import type { RerunMode, TaskDefinition } from '@daywheel/core/definition/task';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { Circumstances, Next, StopFor } from '@daywheel/core/lifecycle/outcome';
import type { FailureReason } from '@daywheel/core/lifecycle/states';
import type { Tx } from '../tx';
import { FAILS_SLA } from './advance';
import { move, type Moved } from './move';

/** An instance that is still `running` although its latest attempt has ended. */
export interface EndedAttempt {
  id: number;
  /** Null for a success. */
  reason: FailureReason | null;
  stopFor: StopFor | null;
  calledOff: boolean;
  failsSla: boolean;
  autoReruns: number;
  rerunMode: RerunMode;
  rerunTimes: number;
  rerunInterval: number;
  /** Read only if it has automatic reruns. */
  rerun: TaskDefinition['rerun'] | null;
}

/** A step is called off with its run. */
export const ENDED_ATTEMPT_COLUMNS = `i.id, a.reason, coalesce(s.stop_for, a.stop_for) AS "stopFor",
  (SELECT called_off FROM instance WHERE id = coalesce(s.run_id, i.id)) IS TRUE AS "calledOff",
  ${FAILS_SLA} AS "failsSla", i.auto_reruns AS "autoReruns",
  v.rerun_mode AS "rerunMode", v.rerun_times AS "rerunTimes", v.rerun_interval AS "rerunInterval",
  CASE WHEN v.rerun_times > 0 THEN v.definition->'rerun' END AS rerun`;

/** $1 is now, and $2 the ids. */
export const FROM_ENDED_ATTEMPTS = `FROM unnest($2::bigint[]) AS chosen (id) JOIN instance i USING (id)
  JOIN version v ON v.id = i.version_id JOIN attempt a ON a.instance_id = i.id AND a.number = i.attempts
  LEFT JOIN step s ON s.id = i.id
  WHERE i.state::text = 'running' AND a.ended_at IS NOT NULL`;

export function circumstancesOf(ended: EndedAttempt): Circumstances {
  const { rerunTimes: times, rerunInterval: interval, rerun } = ended;
  return { ...ended, reruns: { times, interval, ...(rerun && backoffOf(rerun)) } };
}

export type Decided = Next & { id: number };

/** Carries out what `afterAttempt` has decided. Returns the instances that are no longer running. */
export async function moveAfterAttempts(tx: Tx, decided: Decided[], cause: Cause): Promise<Moved[]> {
  if (decided.some((next) => 'dueAt' in next)) tx.signals.add('timers');
  const moves = decided.map((next) => ({ ...next, was: 'running' as const }));
  return (await move(tx, moves, cause)).filter(({ state }) => state !== 'running');
}
