import type { TimelineBar } from '@daywheel/core/api/forecast';

/** In percent of the axis: about a mark's width where the chart is narrowest. */
const GAP = 2;

interface Mark {
  id: number;
  left: number;
  isLate: boolean;
}

/** The deadlines to draw in a row: every late one, and the others where there is room. */
export function deadlineMarks(
  bars: Pick<TimelineBar, 'id' | 'deadline' | 'isLate'>[],
  at: (time: number) => number,
): { marks: Mark[]; isCrowded: boolean } {
  const all = bars
    .flatMap(({ id, deadline, isLate = false }) =>
      deadline === undefined ? [] : { id, left: at(deadline), isLate },
    )
    .sort((a, b) => a.left - b.left);
  const marks: Mark[] = [];
  let isCrowded = false;
  for (const mark of all) {
    const last = marks.at(-1);
    if (last && mark.left - last.left < GAP) {
      isCrowded = true;
      if (!mark.isLate) continue;
      if (!last.isLate) marks.pop();
    }
    marks.push(mark);
  }
  return { marks, isCrowded };
}
