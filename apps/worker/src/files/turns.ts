import { isPromise } from 'node:util/types';
import { addToGroup } from '@daywheel/core/group-by';

const TURN_MS = 4;

/** Whose work it is: a project's, by its id, or the worker's own. */
export type Owner = number | 'worker';

/** In the order in which the owners are served. */
const waiting = new Map<Owner, (() => void)[]>();
let turnEndsAt: number | undefined;

function beginTurn(): number {
  setImmediate(passTurn);
  return (turnEndsAt = performance.now() + TURN_MS);
}

function passTurn(): void {
  turnEndsAt = undefined;
  const [first] = waiting;
  if (!first) return;
  const [owner, queue] = first;
  waiting.delete(owner);
  beginTurn();
  queue.shift()!();
  if (queue.length > 0) waiting.set(owner, queue);
}

const isTurnOver = (): boolean => (turnEndsAt ?? beginTurn()) < performance.now();

/** Resolves in a later pass of the event loop. Each pass serves one caller, and the owners take turns. */
export function nextTurn(owner: Owner): Promise<void> {
  if (turnEndsAt === undefined) beginTurn();
  return new Promise((resolve) => addToGroup(waiting, owner, resolve));
}

/**
 * For work that blocks, such as calls to the file system, which cost several times more through Node's threads.
 * All such work together holds the event loop for a few milliseconds at a time. `visit` can return false to stop.
 */
export async function inTurns<Item>(
  owner: Owner,
  items: Iterable<Item>,
  visit: (item: Item) => unknown,
): Promise<boolean> {
  for (const item of items) {
    if (isTurnOver()) await nextTurn(owner);
    const result = visit(item);
    if ((isPromise(result) ? await result : result) === false) return false;
  }
  return true;
}
