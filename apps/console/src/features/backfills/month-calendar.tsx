import { dayNumber, daysInMonth, weekdayOf } from '@daywheel/core/time/date';
import { Pagination } from 'antd';
import { type ReactNode, useState } from 'react';
import { useFormatDate } from '../../i18n/dates';
import { MONDAY_FIRST, useWeekdays } from '../schedule/weekdays';
import styles from './backfills.module.css';

const MONTHS_PER_PAGE = 12;

interface MonthCalendarProps<Day> {
  days: Day[];
  renderDay: (day: Day, dayOfMonth: number) => ReactNode;
}

/** The months that these days lie in, with each of the days drawn by the caller. */
export function MonthCalendar<Day extends { date: string }>({
  days,
  renderDay,
}: MonthCalendarProps<Day>): ReactNode {
  const [chosenPage, setPage] = useState(1);
  const byDate = new Map(days.map((day) => [day.date, day]));
  const months = [...new Set(days.map(({ date }) => date.slice(0, 7)))].sort();
  const page = Math.min(chosenPage, Math.ceil(months.length / MONTHS_PER_PAGE));
  const cell = (date: string, dayOfMonth: number): ReactNode => {
    const day = byDate.get(date);
    return day ? renderDay(day, dayOfMonth) : dayOfMonth;
  };
  return (
    <>
      <div className={styles.months}>
        {months.slice((page - 1) * MONTHS_PER_PAGE, page * MONTHS_PER_PAGE).map((month) => (
          <Month key={month} month={month} cell={cell} />
        ))}
      </div>
      <Pagination
        size="small"
        hideOnSinglePage
        showSizeChanger={false}
        current={page}
        pageSize={MONTHS_PER_PAGE}
        total={months.length}
        onChange={setPage}
      />
    </>
  );
}

function Month(props: { month: string; cell: (date: string, dayOfMonth: number) => ReactNode }): ReactNode {
  const { month, cell } = props;
  const weekdays = useWeekdays();
  const first = `${month}-01`;
  const title = useFormatDate()(first, { year: 'numeric', month: 'long' });
  const length = daysInMonth(Number(month.slice(0, 4)), Number(month.slice(5)));
  const firstColumn = MONDAY_FIRST.indexOf(weekdayOf(dayNumber(first))) + 1;
  return (
    <div>
      <h3>{title}</h3>
      <div className={styles.month}>
        {MONDAY_FIRST.map((weekday) => (
          <span key={weekday}>{weekdays[weekday]}</span>
        ))}
        {Array.from({ length }, (_, index) => (
          <div
            key={index}
            className={styles.day}
            style={index === 0 ? { gridColumn: firstColumn } : undefined}
          >
            {cell(`${month}-${String(index + 1).padStart(2, '0')}`, index + 1)}
          </div>
        ))}
      </div>
    </div>
  );
}
