import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { hasEnded, isPending } from '@daywheel/core/lifecycle/states';
import type { Statement } from '../../database/transaction';
import { recheckAwaiting, recheckOwn, release, type SlotKey } from '../dependencies/release';
import { type Consequences, gatherConsequences } from '../reactions';
import { SCHEDULE_GROUP } from '../run-groups';
import type { Tx } from '../tx';
import { advance } from './advance';
import { deferExcess, NO_CHANGE, takeDeferred } from './deferrals';
import { type Move, move, type Moved, type Unsettled } from './move';

/** A cascade that reaches more instances than this goes on in later transactions, so that it holds up nothing else. */
const MAX_REACHED = 600;
/** A round's statements take as long as changing this many instances. */
const ROUND_COST = 15;

/** Slots whose downstream may now be judged otherwise, for a reason other than the slot's own success. */
function slotsInDoubt({ taskId, planTime, runGroupId, kind, was, state }: Moved): SlotKey[] {
  const slots: SlotKey[] = [];
  if (state === 'skipped' || (hasEnded(was) && state !== 'succeeded'))
    slots.push({ taskId, planTime, runGroupId });
  if (kind === 'backfill' && [was, state].includes('succeeded'))
    slots.push({ taskId, planTime, runGroupId: SCHEDULE_GROUP });
  return slots;
}

/** Updates the dependencies that these moves touch, and returns the instances to look at next. */
async function affectedBy(tx: Tx, moved: Unsettled[]): Promise<number[]> {
  const restarted = idsOf(moved.filter(({ was, state }) => !isPending(was) && isPending(state)));
  const upstreams = moved.filter(({ parentId }) => parentId === null);
  await recheckOwn(tx, restarted);
  const affected = [
    ...restarted,
    ...(await release(
      tx,
      upstreams.filter(({ state, isReleased }) => state === 'succeeded' && !isReleased),
    )),
    ...(await recheckAwaiting(tx, upstreams.flatMap(slotsInDoubt))),
  ];
  const more: number[][] = [];
  for (const reaction of tx.reactions) more.push((await reaction.onReleased?.(tx, moved)) ?? []);
  return affected.concat(...more);
}

/**
 * Draws every consequence of these moves, in the same transaction: what is released, queued or blocked again.
 * `freedIds` are the instances that those with `isReleased` have freed.
 */
export async function settle(
  tx: Tx,
  moved: Unsettled[],
  freedTasks: number[] = [],
  freedIds: number[] = [],
): Promise<void> {
  for (let room = MAX_REACHED; moved.length + freedTasks.length + freedIds.length > 0; freedIds = []) {
    const reacted = await gatherConsequences(tx, (reaction) => reaction.onMoved?.(tx, moved));
    let ids = [...freedIds, ...(await affectedBy(tx, moved)), ...reacted.released];
    // Only the first round is split, so that something starts at once. Later turns do better with whole rounds.
    if (ids.length > room) ids = await deferExcess(tx, ids, room === MAX_REACHED ? room : 0);
    room = Math.max(0, room - ids.length - ROUND_COST);
    const freed = [
      ...freedTasks,
      ...moved.filter(({ freedPlace }) => freedPlace).map(({ taskId }) => taskId),
    ];
    const cause = moved.some(({ state }) => state === 'succeeded') ? 'upstream' : 'schedule';
    ({ moved, freedTasks } = await advance(tx, ids, [...new Set(freed)], { cause }));
    moved = [...moved, ...reacted.moved];
  }
}

/** Moves instances and settles. Returns those that were in the state that their move expected. */
export async function transition(tx: Tx, moves: Move[], cause: Cause): Promise<Moved[]> {
  const moved = await move(tx, moves, cause);
  await settle(tx, moved);
  return moved;
}

/**
 * Looks again at instances whose time has come, or whose pause, admission or dependencies have changed, and settles.
 * Any that have started or ended are ignored. Returns those whose own state changed.
 */
export async function reconsider(tx: Tx, ids: number[], cause: Cause): Promise<number[]> {
  const { moved, queued, freedTasks } = await advance(tx, ids, [], cause);
  await settle(tx, moved, freedTasks);
  return [...idsOf(moved), ...queued];
}

const SUCCEEDED_AMONG: Statement = {
  name: 'succeeded_among',
  text: `SELECT id, task_id AS "taskId", plan_time AS "planTime", run_group_id AS "runGroupId" FROM instance
    WHERE id = ANY($1::bigint[]) AND (state = 'succeeded' AND parent_id IS NULL) IS TRUE`,
};

/**
 * Goes on with cascades that were too wide for one turn. A success among the deferred may have more downstream to
 * release, unless it has been rerun since.
 */
export async function continueCascades(tx: Tx, limit: number): Promise<void> {
  const ids = await takeDeferred(tx, NO_CHANGE, limit);
  if (ids.length === 0) return;
  const succeeded = await tx.run<SlotKey & { id: number }>(SUCCEEDED_AMONG, [ids]);
  await reconsider(tx, [...ids, ...(await release(tx, succeeded))], { cause: 'upstream' });
}

/** Queues the instances that were released, and settles those that moved. */
export async function follow(
  tx: Tx,
  { moved, released }: Consequences,
  freedIds: number[] = [],
): Promise<void> {
  await reconsider(tx, released, { cause: 'upstream' });
  await settle(tx, moved, [], freedIds);
}
