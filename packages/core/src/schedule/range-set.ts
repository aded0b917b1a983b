import { firstIndex } from '../binary-search';
import { append, clip, includes, lastOf, rangesOf, type SlotRange, timesOf } from './slot-range';

/** Plan times, as ranges of which each begins after the one before has ended. */
export type RangeSet = readonly SlotRange[];

/** Lists times only if neither step is a multiple of the other. */
function commonTo(a: SlotRange, b: SlotRange): SlotRange[] {
  const [ofA, ofB] = [clip(a, b.first, lastOf(b) + 1), clip(b, a.first, lastOf(a) + 1)];
  if (!ofA || !ofB) return [];
  const [few, other] = ofA.count <= ofB.count ? [ofA, b] : [ofB, a];
  if (few.count === 1 || few.step % other.step === 0) return includes(other, few.first) ? [few] : [];
  return rangesOf(timesOf(few).filter((time) => includes(other, time)));
}

function* partsIn(range: SlotRange, set: RangeSet): Generator<SlotRange> {
  const last = lastOf(range);
  let at = firstIndex(set, (other) => lastOf(other) >= range.first);
  for (; at < set.length && set[at]!.first <= last; at++) yield* commonTo(range, set[at]!);
}

export function intersect(a: RangeSet, b: RangeSet): SlotRange[] {
  const common: SlotRange[] = [];
  for (const range of a) for (const part of partsIn(range, b)) append(common, part);
  return common;
}

export function subtract(a: RangeSet, b: RangeSet): SlotRange[] {
  const rest: SlotRange[] = [];
  for (const range of a) {
    let from = range.first;
    const cutOut = (first: number, last: number): void => {
      append(rest, clip(range, from, first));
      from = last + 1;
    };
    for (const part of partsIn(range, b)) {
      if (part.step === range.step) cutOut(part.first, lastOf(part));
      else for (const time of timesOf(part)) cutOut(time, time);
    }
    append(rest, clip(range, from, Infinity));
  }
  return rest;
}

export function hasTime(set: RangeSet, time: number): boolean {
  const range = set[firstIndex(set, (one) => lastOf(one) >= time)];
  return range !== undefined && includes(range, time);
}
