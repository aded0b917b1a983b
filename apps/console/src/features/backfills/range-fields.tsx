import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import type { BackfillRequest } from '@daywheel/core/api/backfills';
import { addDays } from '@daywheel/core/time/zone';
import { Button, Checkbox, DatePicker, Flex } from 'antd';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import { useMessages } from './messages';

type Ranges = BackfillRequest['ranges'];

const DATE = 'YYYY-MM-DD';
const TIME = 'YYYY-MM-DD HH:mm:ss';

export function RangeFields({
  value,
  onChange,
}: {
  value: Ranges;
  onChange: (next: Ranges) => void;
}): ReactNode {
  const t = useMessages();
  const withTimes = value.some(({ from }) => from.length > DATE.length);
  const format = withTimes ? TIME : DATE;
  const showTimes = (show: boolean): void =>
    onChange(
      value.map(({ from, to }) => ({
        from: from.slice(0, 10) + (show ? ' 00:00:00' : ''),
        to: to.slice(0, 10) + (show ? ' 23:59:59' : ''),
      })),
    );
  const add = (): void => {
    const { from = '', to = '' } = value.at(-1) ?? {};
    const date = addDays(from.slice(0, 10), -1);
    onChange([...value, { from: date + from.slice(10), to: date + to.slice(10) }]);
  };
  return (
    <Flex vertical gap={8}>
      {value.map(({ from, to }, index) => (
        <Flex key={index} gap={8}>
          <DatePicker.RangePicker
            style={{ flex: 1 }}
            allowClear={false}
            showTime={withTimes}
            format={format}
            placeholder={[t.from, t.to]}
            value={[dayjs(from), dayjs(to)]}
            onChange={(_, [first, last]) => onChange(value.with(index, { from: first, to: last }))}
          />
          {value.length > 1 && (
            <Button
              type="text"
              aria-label={t.removeRange}
              icon={<DeleteOutlined />}
              onClick={() => onChange(value.toSpliced(index, 1))}
            />
          )}
        </Flex>
      ))}
      <Flex justify="space-between" align="center">
        <Button size="small" icon={<PlusOutlined aria-hidden />} onClick={add}>
          {t.addRange}
        </Button>
        <Checkbox checked={withTimes} onChange={({ target }) => showTimes(target.checked)}>
          {t.withTimes}
        </Checkbox>
      </Flex>
    </Flex>
  );
}
