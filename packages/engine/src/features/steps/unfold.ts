import { MAX_STEP_DEPTH, MAX_STEPS } from '@daywheel/core/limits';
import { type Message, msg } from '@daywheel/core/messages/message';
import type { Config } from '@daywheel/workflow/config';
import { type ChildStep, TOO_MANY_STEPS } from '@daywheel/workflow/unfolding/children';
import type { Statement } from '../../database/transaction';
import { isUnder } from '../../lifecycle/step-paths';
import type { Tx } from '../../lifecycle/tx';
import { nextInstanceIds } from '../../scheduling/generation/instance-ids';
import { type EarlierChild, earlierChildren, type PlacedChild, writeChildren } from './insert';
import type { RunningStep } from './running';

// $2 maps each child's old position to its new one. Null detaches the child's whole subtree.
const CARRY_OVER: Statement = {
  name: 'carry_over_steps',
  text: `
    UPDATE step s SET path = CASE WHEN ($2::int[])[s.path[depth + 1] + 1] IS NOT NULL
      THEN p.path || ($2::int[])[s.path[depth + 1] + 1] || s.path[depth + 2:] END
    FROM step p, cardinality(p.path) AS depth WHERE p.id = $1 AND ${isUnder('s', 'p')}`,
};

const COUNT: Statement = {
  name: 'count_steps',
  text: "SELECT count(*) FROM step WHERE run_id = $1 AND path > '{}'",
};

/** Gives a step its children. Returns why not, if that would pass a limit. */
export async function unfold(tx: Tx, parent: RunningStep, children: ChildStep[]): Promise<Message | null> {
  const earlier =
    parent.attempts > 1 ? await earlierChildren(tx, parent.id) : new Map<string, EarlierChild>();
  const carried = children.map(({ name, exports }) => {
    const old = parent.resume ? earlier.get(name) : undefined;
    return old && old.position !== null && old.exports === JSON.stringify(exports) ? old : null;
  });
  if (earlier.size > 0) await tx.run(CARRY_OVER, [parent.id, newPositions(carried)]);
  if (children.length === 0) return null;

  if (parent.depth >= MAX_STEP_DEPTH) return msg('steps_nested_too_deep', { limit: MAX_STEP_DEPTH });
  const [{ count } = { count: 0 }] = await tx.run<{ count: number }>(COUNT, [parent.runId]);
  if (count + carried.filter((old) => !old).length > MAX_STEPS) return TOO_MANY_STEPS;

  const fresh = await nextInstanceIds(tx, children.length);
  const placed = children.map((child, position): PlacedChild => {
    const { id = fresh[position]!, state: was } = earlier.get(child.name) ?? {};
    return { ...child, id, was, position, unmet: 0, unblocks: [], resume: carried[position] !== null };
  });
  const isKept = carried.map((old) => old?.state === 'succeeded' && !old.outdated);
  link(placed, children, isKept);
  await writeChildren(
    tx,
    parent.id,
    placed.filter(({ position }) => !isKept[position]),
  );
  return null;
}

/**
 * A child that is kept from an earlier run waits for nothing, so its successors inherit what it would have waited
 * for.
 */
function link(placed: PlacedChild[], children: ChildStep[], isKept: boolean[]): void {
  const awaited: number[][] = [];
  for (const [position, child] of placed.entries()) {
    const upstreams = children[position]!.after.flatMap((other) =>
      isKept[other] ? awaited[other]! : [other],
    );
    awaited[position] = [...new Set(upstreams)];
    if (isKept[position]) continue;
    for (const upstream of awaited[position]) placed[upstream]!.unblocks.push(child.id);
    child.unmet = awaited[position].length;
  }
}

function newPositions(carried: (EarlierChild | null)[]): (number | null)[] {
  const positions: number[] = [];
  carried.forEach((old, position) => {
    if (old && old.position !== null) positions[old.position] = position;
  });
  return Array.from(positions, (position) => position ?? null);
}

/** Adds a child that waits for no sibling: `_error`, or the steps under `sla`. Returns its id. */
export async function addChild(
  tx: Tx,
  parentId: number,
  child: { name: string; position: number; config: Config | null; exports: Config },
): Promise<number> {
  const [fresh] = await nextInstanceIds(tx, 1);
  const { id = fresh!, state: was } = (await earlierChildren(tx, parentId)).get(child.name) ?? {};
  await writeChildren(tx, parentId, [
    { ...child, id, was, sees: null, unblocks: [], unmet: 0, resume: false },
  ]);
  return id;
}
