import { setImmediate as nextTurn } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array/chunk';

const SLICE_MS = 5;
const STEPS_BETWEEN_LOOKS = 64;

/** Goes through many items in short slices, so that readers of the last forecast are answered meanwhile. */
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
  return chunk(items, PAGE_SIZE);
}
