import type { DayTimeline, TimelineBar } from '@daywheel/core/api/forecast';
import { groupBy } from '@daywheel/core/group-by';

export type ChartBar = TimelineBar & { task: string };

export interface ChartRow {
  /** The task's name, or the family's key. */
  key: string;
  /** More than one in the row of a family. */
  tasks: number;
  /** Of a family that has been taken apart, the row that folds it again. It has no bars. */
  isUnfolded?: boolean;
  isMember?: boolean;
  bars: ChartBar[];
}

type TaskRow = DayTimeline['rows'][number];

export const rowOfTask = ({ task, bars }: TaskRow): ChartRow => ({
  key: task,
  tasks: 1,
  bars: bars.map((bar) => ({ ...bar, task })),
});

/** The tasks of one `for_each` share a row, which stands where the first would. */
export function foldRows(rows: TaskRow[], unfolded: string[]): ChartRow[] {
  return groupBy(rows, ({ task, family }) => family ?? task).flatMap((group) => {
    const members = group.map(rowOfTask);
    if (members.length === 1) return members;
    const family = { key: group[0].family!, tasks: members.length };
    return unfolded.includes(family.key)
      ? [{ ...family, isUnfolded: true, bars: [] }, ...members.map((row) => ({ ...row, isMember: true }))]
      : { ...family, bars: members.flatMap(({ bars }) => bars) };
  });
}
