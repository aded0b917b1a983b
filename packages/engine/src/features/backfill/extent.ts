// Writes plan times as text for a fingerprint, and reads them back. The text grows with the ranges, not with the slots.
import type { RangeSet } from '@daywheel/core/schedule/range-set';
import { lastOf } from '@daywheel/core/schedule/slot-range';
import { SECOND } from '@daywheel/core/time/duration';
import { chunk } from 'es-toolkit';
import { REACH } from './slots';
import type { Times } from './stored-times';

/** No slot is this early, so no number is negative. */
const ORIGIN = -REACH;
const BASE = 36;

/** For each range: the seconds since the end of the one before, its step in seconds, and its count. */
function numbersOf(set: RangeSet): number[] {
  return set.flatMap(({ first, step, count }, at) => [
    (first - (at > 0 ? lastOf(set[at - 1]!) : ORIGIN)) / SECOND,
    Math.ceil(step / SECOND),
    count,
  ]);
}

function setFrom(numbers: number[]): RangeSet {
  let end = ORIGIN;
  return chunk(numbers, 3).map(([gap = 0, step = 1, count = 0]) => {
    const range = { first: end + gap * SECOND, step: Math.max(1, step) * SECOND, count };
    end = lastOf(range);
    return range;
  });
}

export function writeExtent(times: Times): string {
  return [...times]
    .map(([taskId, set]) => [taskId, ...numbersOf(set)].map((number) => number.toString(BASE)).join('-'))
    .join('_');
}

export function readExtent(text: string): Times {
  return new Map(
    text.split('_').map((ofTask) => {
      const [taskId, ...numbers] = ofTask.split('-').map((digits) => parseInt(digits, BASE) || 0);
      return [taskId!, setFrom(numbers)];
    }),
  );
}
