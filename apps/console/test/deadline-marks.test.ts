import { deadlineMarks } from '../src/features/forecast/deadline-marks';

function drawn(deadlines: (number | undefined)[], late: number[] = []) {
  const bars = deadlines.map((deadline, id) => ({ id, deadline, isLate: late.includes(deadline ?? -1) }));
  const { marks, isCrowded } = deadlineMarks(bars, (time) => time);
  return { at: marks.map(({ left }) => left), isCrowded };
}

test('deadlines that have room are all drawn', () => {
  expect(drawn([50, undefined, 0, 2])).toEqual({ at: [0, 2, 50], isCrowded: false });
});

test('crowded deadlines are thinned', () => {
  expect(drawn([0, 1, 2, 3, 4, 5])).toEqual({ at: [0, 2, 4], isCrowded: true });
});

test('every late deadline stays, and its neighbours make room', () => {
  expect(drawn([0, 1, 2, 3, 4, 5, 6], [3, 4])).toEqual({ at: [0, 3, 4, 6], isCrowded: true });
  expect(drawn([0, 1, 2], [0, 1, 2])).toEqual({ at: [0, 1, 2], isCrowded: true });
});
