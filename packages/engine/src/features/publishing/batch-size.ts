// How work is cut into batches that hold the writer for a moment each. The unit is the cost of writing one instance.

export const BATCH_COST = 1000;
export const TASK_COST = 2;
export const EDGE_COST = 0.5;
export const CHARACTER_COST = 1 / 2000;

/** Cuts a list into runs that each cost at most `most`, or are one item. */
export function* packed<Item>(
  items: Iterable<Item>,
  costOf: (item: Item) => number,
  most = BATCH_COST,
): Generator<Item[]> {
  let run: Item[] = [];
  let total = 0;
  for (const item of items) {
    const cost = costOf(item);
    if (total + cost > most && run.length > 0) {
      yield run;
      [run, total] = [[], 0];
    }
    run.push(item);
    total += cost;
  }
  if (run.length > 0) yield run;
}
