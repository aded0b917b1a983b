import type { InstanceKind } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import { type Caller, IS_CALLER, staleConnection } from '../../scheduling/dispatch/leases';

// A worker is given, and may write, only what belongs to an attempt or a probe that it holds. Every such check is here.

export interface HeldAttempt {
  number: number;
  instanceId: number;
  versionId: number;
  projectId: number;
  taskId: number;
  kind: InstanceKind;
  planTime: number;
}

export const notHeld = (): Refusal => new Refusal('forbidden', msg('attempt_not_held'));

export async function heldAttempt(db: Queryable, caller: Caller, attemptId: number): Promise<HeldAttempt> {
  const [held] = await db.query<HeldAttempt>(
    `SELECT a.number, i.id AS "instanceId", a.version_id AS "versionId", i.project_id AS "projectId",
       i.task_id AS "taskId", i.kind, i.plan_time AS "planTime"
     FROM worker w JOIN attempt a ON a.worker_id = w.id JOIN instance i ON i.id = a.instance_id
     WHERE ${IS_CALLER} AND a.id = $3 AND a.ended_at IS NULL`,
    [caller.workerId, caller.connection, attemptId],
  );
  if (held) return held;
  await attemptsHeldBy(db, caller);
  throw notHeld();
}

export type Holding = Omit<HeldAttempt, 'number'>;

export async function heldAttemptOrProbe(
  db: Queryable,
  caller: Caller,
  { attemptId, probed }: { attemptId?: number; probed?: number },
): Promise<Holding> {
  if (attemptId !== undefined) return heldAttempt(db, caller, attemptId);
  const [held] = await db.query<Holding>(
    `SELECT i.id AS "instanceId", i.version_id AS "versionId", i.project_id AS "projectId", i.task_id AS "taskId", i.kind,
       i.plan_time AS "planTime"
     FROM worker w JOIN wait d ON d.worker_id = w.id JOIN instance i ON i.id = d.instance_id
     WHERE ${IS_CALLER} AND d.instance_id = $3`,
    [caller.workerId, caller.connection, probed],
  );
  if (held) return held;
  await attemptsHeldBy(db, caller);
  throw notHeld();
}

export async function attemptsHeldBy(db: Queryable, caller: Caller): Promise<Set<number>> {
  const [worker] = await db.query<{ attemptIds: number[] }>(
    `SELECT to_json(ARRAY(SELECT id FROM attempt WHERE worker_id = w.id AND ended_at IS NULL)) AS "attemptIds"
     FROM worker w WHERE ${IS_CALLER}`,
    [caller.workerId, caller.connection],
  );
  if (!worker) throw staleConnection();
  return new Set(worker.attemptIds);
}

/** Attempts and probes share files, so any one of them gives the right. */
export async function checkBundleHeld(db: Queryable, caller: Caller, bundleHash: string): Promise<void> {
  const [worker] = await db.query<{ holds: boolean }>(
    `SELECT EXISTS (
       SELECT FROM attempt a JOIN version v ON v.id = a.version_id
       WHERE a.worker_id = w.id AND a.ended_at IS NULL AND v.bundle_hash = $3
     ) OR EXISTS (
       SELECT FROM wait d JOIN instance i ON i.id = d.instance_id JOIN version v ON v.id = i.version_id
       WHERE d.pool = w.pool AND d.due_at IS NOT NULL AND d.worker_id = w.id AND v.bundle_hash = $3
     ) AS holds FROM worker w WHERE ${IS_CALLER}`,
    [caller.workerId, caller.connection, bundleHash],
  );
  if (!worker) throw staleConnection();
  if (!worker.holds) throw notHeld();
}
