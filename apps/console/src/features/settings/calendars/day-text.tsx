import { dayNumber, weekdayOf } from '@daywheel/core/time/date';
import type { ReactNode } from 'react';
import { useWeekdays } from '../../schedule/weekdays';

export function DayText({ date }: { date: string }): ReactNode {
  const weekdays = useWeekdays();
  return (
    <>
      <time>{date}</time> <span className="muted">{weekdays[weekdayOf(dayNumber(date))]}</span>
    </>
  );
}
