import { setImmediate as nextTurn } from 'node:timers/promises';
import { chunksOf } from '@daywheel/core/chunks';

const SLICE_MS = 0.5;
const STEPS_BETWEEN_LOOKS = 64;

/** Goes through many items in short slices, since dispatch shares this event loop. */
export async function paced<Item>(items: Iterable<Item>, visit?: (item: Item) => void): Promise<void> {
  let steps = 0;
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    visit?.(item);
    if (++steps % STEPS_BETWEEN_LOOKS > 0 || performance.now() < sliceEnd) continue;
    await nextTurn();
    sliceEnd = performance.now() + SLICE_MS;
  }
}

const PAGE_SIZE = 1000;

/** Parts small enough for one query each. */
export function pagesOf<Item>(items: Item[]): Iterable<Item[]> {
  return chunksOf(items, PAGE_SIZE);
}

/** Asks for each page while the one before is in hand, so that the database and this process work at once. */
export async function* readAhead<Item, Page>(
  items: Item[],
  read: (page: Item[]) => Promise<Page>,
): AsyncGenerator<Page> {
  let inHand: Promise<Page> | undefined;
  for (const page of pagesOf(items)) {
    const next = read(page);
    // Its failure is thrown on its turn, which may never come.
    next.catch(() => {});
    if (inHand) yield await inHand;
    inHand = next;
  }
  if (inHand) yield await inHand;
}
