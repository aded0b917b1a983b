import { LeftOutlined, RightOutlined } from '@ant-design/icons';
import { addDays } from '@daywheel/core/time/zone';
import { Button, Space } from 'antd';
import type { ReactNode } from 'react';
import { defineMessages } from '../i18n/messages';
import { useToday } from './now';

const useMessages = defineMessages({
  en: { before: 'The day before', today: 'Today', after: 'The day after' },
  zh: { before: '前一天', today: '今天', after: '后一天' },
});

interface DayStepperProps {
  date: string;
  /** Today is given as null, so that its address follows midnight. */
  onChange: (date: string | null) => void;
}

export function DayStepper({ date, onChange }: DayStepperProps): ReactNode {
  const t = useMessages();
  const today = useToday();
  const show = (chosen: string): void => onChange(chosen === today ? null : chosen);
  return (
    <Space.Compact>
      <Button aria-label={t.before} icon={<LeftOutlined />} onClick={() => show(addDays(date, -1))} />
      <Button onClick={() => show(today)}>{t.today}</Button>
      <Button aria-label={t.after} icon={<RightOutlined />} onClick={() => show(addDays(date, 1))} />
    </Space.Compact>
  );
}
