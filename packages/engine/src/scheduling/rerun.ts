import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { recheckOwn } from '../lifecycle/dependencies/release';
import { rematch } from '../lifecycle/dependencies/rematch';
import { dependenciesOnTask } from '../lifecycle/dependencies/stored';
import { dropWaiversWithin } from '../lifecycle/dependencies/waivers';
import type { Subject } from '../lifecycle/reads/subjects';
import { move, record } from '../lifecycle/transitions/move';
import { addPause } from '../lifecycle/transitions/pause';
import { reconsider, settle } from '../lifecycle/transitions/settle';
import { beginWaitsAgain } from '../lifecycle/transitions/waits';
import type { Tx } from '../lifecycle/tx';
import { stopIfRunning } from './dispatch/stop';

/**
 * A run under way cannot turn into a workflow or out of one: its end is still to be recorded.
 * One that is no longer a workflow leaves its steps behind, so that their logs and errors are not shown as its own.
 */
export async function pinLatest(tx: Tx, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await tx.query(
    `WITH pinned AS (
       UPDATE instance i SET version_id = v.id, pool = v.pool, priority = v.priority
       FROM task t JOIN version v ON v.id = t.version_id
       WHERE i.id = ANY($1::bigint[]) AND t.id = i.task_id AND i.version_id <> v.id AND (i.state <> 'running'
         OR (v.type = 'workflow') = (SELECT type = 'workflow' FROM version WHERE id = i.version_id))
       RETURNING i.id, v.type
     )
     UPDATE step s SET path = CASE WHEN s.id = s.run_id THEN s.path END, error = NULL, resume = false
     FROM pinned WHERE s.run_id = pinned.id AND pinned.type <> 'workflow'`,
    [ids],
  );
  await beginWaitsAgain(tx, ids);
}

/** The instances that may be looking past a skipped slot of these tasks, to the one before or after it. */
async function passingOver(tx: Tx, skipped: Subject[]): Promise<number[]> {
  if (skipped.length === 0) return [];
  const rows = await tx.query<{ id: number }>(
    `SELECT DISTINCT instance_id AS id FROM unnest($1::int[]) AS upstream (id), LATERAL ${dependenciesOnTask('upstream.id')} d
     WHERE awaited_time <> slot_time OR on_previous OR NOT met`,
    [[...new Set(skipped.map(({ taskId }) => taskId))]],
  );
  return idsOf(rows);
}

export function isOfPausedTask({ kind, taskState }: Subject): boolean {
  return kind === 'scheduled' && taskState === 'paused';
}

/** Resets the whole set before anything is settled, so that each member waits for those above it. */
export async function rerun(tx: Tx, members: Subject[], latest: boolean, cause: Cause): Promise<void> {
  if (members.length === 0) return;
  const ended = members.filter(({ state }) => hasEnded(state));
  const unended = members.filter(({ state }) => !hasEnded(state));
  const repinned = latest ? members.filter(({ newerMode }) => newerMode) : [];
  // Publishing does not match ended instances again. So one that ended without starting may wait for a slot that no
  // longer exists.
  const neverStarted = ended.filter(({ attempts, state }) => attempts === 0 && state !== 'succeeded');

  await pinLatest(tx, idsOf(repinned));
  await addPause(tx, idsOf(members.filter(isOfPausedTask)), 'task');
  await tx.query(
    `WITH forgotten AS (DELETE FROM instance_value WHERE instance_id = ANY($1::bigint[]))
     UPDATE instance SET called_off = false WHERE id = ANY($1::bigint[]) AND called_off`,
    [idsOf(members)],
  );
  const moved = await move(
    tx,
    ended.map(({ id, state }) => ({ id, was: state, state: 'waiting' })),
    cause,
  );
  await rematch(tx, idsOf([...repinned, ...neverStarted]));
  const rejudged = await recheckOwn(tx, [
    // A waiver would let a member run before its upstream in the set.
    ...(await dropWaiversWithin(tx, idsOf(members))),
    ...(await passingOver(
      tx,
      ended.filter(({ state }) => state === 'skipped'),
    )),
  ]);
  await tx.query('UPDATE instance SET wait_since = $2 WHERE id = ANY($1::bigint[])', [
    idsOf(unended),
    tx.now,
  ]);
  await record(tx, idsOf(unended), cause);
  await settle(tx, moved);
  await stopIfRunning(tx, idsOf(unended.filter(({ state }) => state === 'running')), 'rerun');
  await reconsider(tx, [...idsOf(unended), ...rejudged], cause);
  // A queued instance may have changed pool without changing state. No member need be rerun again for a condition.
  const pools = await tx.query<{ pool: string }>(
    `WITH done AS (UPDATE rejudging SET reruns = false WHERE instance_id = ANY($2::bigint[]))
     SELECT DISTINCT pool FROM instance WHERE id = ANY($1::bigint[]) AND state = 'queued'`,
    [idsOf(repinned), idsOf(members)],
  );
  for (const { pool } of pools) tx.wake.add(pool);
}
