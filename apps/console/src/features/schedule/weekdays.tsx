import { Checkbox } from 'antd';
import type { ReactNode } from 'react';
import { defineMessages } from '../../i18n/messages';

export const MONDAY_FIRST = [1, 2, 3, 4, 5, 6, 0];

/** From Sunday, which is 0. */
export const useWeekdays = defineMessages({
  en: ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'],
  zh: ['周日', '周一', '周二', '周三', '周四', '周五', '周六'],
});

export function WeekdayChoice(props: { value: number[]; onChange: (weekdays: number[]) => void }): ReactNode {
  const names = useWeekdays();
  const options = MONDAY_FIRST.map((value) => ({ value, label: names[value] }));
  return <Checkbox.Group {...props} options={options} style={{ columnGap: 2 }} />;
}
