/** `count` plan times, `step` milliseconds apart. A month of minute slots is one of these. */
export interface SlotRange {
  first: number;
  /** Always above 0, and of no meaning where `count` is 1. */
  step: number;
  count: number;
}

export const rangeAt = (time: number): SlotRange => ({ first: time, step: 1, count: 1 });

export const lastOf = ({ first, step, count }: SlotRange): number => first + (count - 1) * step;

export const countOf = (ranges: readonly SlotRange[]): number =>
  ranges.reduce((sum, { count }) => sum + count, 0);

export function includes(range: SlotRange, time: number): boolean {
  return time >= range.first && time <= lastOf(range) && (time - range.first) % range.step === 0;
}

export function timesOf({ first, step, count }: SlotRange): number[] {
  return Array.from({ length: count }, (_, at) => first + at * step);
}

/** The part with `from <= time < to`, if there is one. */
export function clip({ first, step, count }: SlotRange, from: number, to: number): SlotRange | null {
  const start = from > first ? Math.ceil((from - first) / step) : 0;
  const end = Math.min(count, Math.ceil((to - first) / step));
  return start < end ? { first: first + start * step, step, count: end - start } : null;
}

const keepsPace = (range: SlotRange, step: number): boolean => range.count === 1 || range.step === step;

/** Adds a range that comes after all of `ranges`. It lengthens the last of them if it goes on at the same pace. */
export function append(ranges: SlotRange[], next: SlotRange | null): void {
  if (!next) return;
  const last = ranges.at(-1);
  const step = last ? next.first - lastOf(last) : 0;
  if (last && keepsPace(last, step) && keepsPace(next, step))
    ranges[ranges.length - 1] = { first: last.first, step, count: last.count + next.count };
  else ranges.push(next);
}

/** `times` ascend. */
export function rangesOf(times: Iterable<number>): SlotRange[] {
  const ranges: SlotRange[] = [];
  for (const time of times) append(ranges, rangeAt(time));
  return ranges;
}

/** The ranges of times that may come in any order, and more than once. */
export function setOf(times: Iterable<number>): SlotRange[] {
  return rangesOf(Float64Array.from(new Set(times)).sort());
}

/** Each time once, in order. Times are listed only where ranges of different paces overlap. */
export function unionOf(ranges: readonly SlotRange[]): SlotRange[] {
  const union: SlotRange[] = [];
  for (const next of ranges.toSorted((a, b) => a.first - b.first || b.count - a.count)) {
    const last = union.at(-1);
    const end = last ? lastOf(last) : -Infinity;
    const coincides = last && includes(last, next.first) && (next.count === 1 || next.step === last.step);
    if (next.first <= end && !coincides) return setOf(ranges.flatMap(timesOf));
    append(union, clip(next, end + 1, Infinity));
  }
  return union;
}
