import fc from 'fast-check';
import { hasTime, intersect, subtract } from '../../src/schedule/range-set';
import { setOf, timesOf } from '../../src/schedule/slot-range';

const range = fc.record({ first: fc.nat(60), step: fc.integer({ min: 1, max: 6 }), count: fc.nat(15) });
const set = fc.array(range, { maxLength: 3 }).map((ranges) => setOf(ranges.flatMap(timesOf)));

test('sets of ranges intersect and subtract as the lists of their times do', () => {
  fc.assert(
    fc.property(set, set, (a, b) => {
      const [ofA, ofB] = [a.flatMap(timesOf), b.flatMap(timesOf)];
      const common = ofA.filter((time) => ofB.includes(time));
      expect(intersect(a, b).flatMap(timesOf)).toEqual(common);
      expect(ofA.filter((time) => hasTime(b, time))).toEqual(common);
      expect(subtract(a, b).flatMap(timesOf)).toEqual(ofA.filter((time) => !ofB.includes(time)));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
