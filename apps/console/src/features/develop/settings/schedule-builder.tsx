import type { DayChoice } from '@daywheel/core/schedule/cron';
import type { FormTimes, ScheduleForm } from '@daywheel/core/schedule/cron-form';
import { Form, Input, InputNumber, Select } from 'antd';
import type { ReactNode } from 'react';
import { optionsOf } from '../../../ui/options';
import { WeekdayChoice } from '../../schedule/weekdays';
import styles from '../develop.module.css';
import { useMessages } from './messages';

const FIRST_DAYS: Record<DayChoice['kind'], DayChoice> = {
  all: { kind: 'all' },
  weekdays: { kind: 'weekdays', weekdays: [1] },
  dates: { kind: 'dates', dates: [1] },
};
const FIRST_TIMES: Record<FormTimes['kind'], FormTimes> = {
  once: { kind: 'once', at: '07:00' },
  hours: { kind: 'hours', every: 1, from: '00:00', to: '23:59' },
  minutes: { kind: 'minutes', every: 15, from: '00:00', to: '23:59' },
};
export const FIRST_FORM: ScheduleForm = { days: FIRST_DAYS.all, times: FIRST_TIMES.once };

const DATES = Array.from({ length: 31 }, (_, index) => index + 1);

interface Editing<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

export function ScheduleBuilder({ value, onChange }: Editing<ScheduleForm>): ReactNode {
  const t = useMessages();
  return (
    <>
      <div className={styles.row}>
        <Form.Item label={t.days} htmlFor="schedule-days">
          <Select
            id="schedule-days"
            value={value.days.kind}
            options={optionsOf(t.dayKinds)}
            onChange={(kind) => onChange({ ...value, days: FIRST_DAYS[kind] })}
          />
        </Form.Item>
        <Form.Item label={t.repeat} htmlFor="schedule-repeat">
          <Select
            id="schedule-repeat"
            value={value.times.kind}
            options={optionsOf(t.timeKinds)}
            onChange={(kind) => onChange({ ...value, times: FIRST_TIMES[kind] })}
          />
        </Form.Item>
      </div>
      <Days value={value.days} onChange={(days) => onChange({ ...value, days })} />
      <div className={styles.row}>
        <Times value={value.times} onChange={(times) => onChange({ ...value, times })} />
      </div>
    </>
  );
}

function Days({ value, onChange }: Editing<DayChoice>): ReactNode {
  const t = useMessages();
  if (value.kind === 'all') return null;
  return (
    <Form.Item>
      {value.kind === 'weekdays' ? (
        <WeekdayChoice value={value.weekdays} onChange={(weekdays) => onChange({ ...value, weekdays })} />
      ) : (
        <Select
          mode="multiple"
          aria-label={t.dayKinds.dates}
          value={value.dates}
          options={[...DATES.map((date) => ({ value: date })), { value: 'L', label: t.lastDay }]}
          onChange={(dates) => onChange({ ...value, dates })}
        />
      )}
    </Form.Item>
  );
}

function Times({ value, onChange }: Editing<FormTimes>): ReactNode {
  const t = useMessages();
  const timeInput = (key: 'at' | 'from' | 'to', time: string): ReactNode => (
    <Form.Item label={t.times[key]} htmlFor={`schedule-${key}`}>
      <Input
        id={`schedule-${key}`}
        placeholder="HH:MM"
        value={time}
        onChange={({ target }) => onChange({ ...value, [key]: target.value })}
      />
    </Form.Item>
  );
  if (value.kind === 'once') return timeInput('at', value.at);
  return (
    <>
      <Form.Item label={t.every[value.kind]} htmlFor="schedule-every">
        <InputNumber
          id="schedule-every"
          style={{ width: '100%' }}
          value={value.every || null}
          onChange={(every) => onChange({ ...value, every: every ?? 0 })}
        />
      </Form.Item>
      {timeInput('from', value.from)}
      {timeInput('to', value.to)}
    </>
  );
}
