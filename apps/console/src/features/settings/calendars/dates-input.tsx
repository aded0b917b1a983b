import type { CalendarDay } from '@daywheel/core/calendar/calendar';
import type { Answer } from '@daywheel/core/calendar/questions';
import { MAX_FILE_BYTES } from '@daywheel/core/limits';
import type { DateOrder } from '@daywheel/core/time/date-order';
import { useMutation } from '@tanstack/react-query';
import { Alert, Button, Flex, Form, Input, Select } from 'antd';
import { type ReactNode, useEffect, useState } from 'react';
import { api } from '../../../api/client';
import { useProject } from '../../../session';
import { FailureAlert } from '../../../ui/failure-alert';
import { OpenFileButton } from '../../../ui/open-file-button';
import { optionsOf } from '../../../ui/options';
import { useMessages } from './messages';
import { Questions } from './questions';

/** The encodings in which spreadsheets commonly save text. */
const ENCODINGS: Record<string, string> = {
  'utf-8': 'UTF-8',
  'utf-16': 'UTF-16',
  gbk: 'GBK',
  big5: 'Big5',
  shift_jis: 'Shift JIS',
  'euc-kr': 'EUC-KR',
  'windows-1250': 'Windows-1250',
  'windows-1251': 'Windows-1251',
  'windows-1252': 'Windows-1252',
};

interface DatesInputProps {
  text: string;
  onType: (text: string) => void;
  onRead: (days: CalendarDay[]) => void;
  /** Whether a file is still being read, or waits for answers. */
  onPending: (isPending: boolean) => void;
}

interface Source {
  text: string;
  isTyped: boolean;
  answers: Answer[];
}

/** Typed lines, or an ICS or CSV file. The server reads either. */
export function DatesInput({ text, onType, onRead, onPending }: DatesInputProps): ReactNode {
  const t = useMessages();
  const params = { project: useProject().name };
  const [dateOrder, setDateOrder] = useState<DateOrder>();
  const [encoding, setEncoding] = useState('utf-8');
  const read = useMutation({
    mutationFn: (source: Source) =>
      api.call('POST /projects/:project/calendar-files', {
        params,
        body: { text: source.text, answers: source.answers, dateOrder },
      }),
    onSuccess({ days, questions }, source) {
      if (questions) return;
      onRead(days);
      if (source.isTyped && source.text === text) onType('');
    },
  });
  const isPending = read.isPending || read.data?.questions !== undefined;
  useEffect(() => onPending(isPending), [onPending, isPending]);
  return (
    <Form.Item label={t.addDates} htmlFor="calendar-dates">
      <Flex vertical gap={8}>
        <Input.TextArea
          id="calendar-dates"
          autoSize={{ minRows: 3, maxRows: 10 }}
          placeholder={t.datesExample}
          value={text}
          onChange={({ target }) => onType(target.value)}
        />
        <div className="field-pair">
          <Select
            size="small"
            aria-label={t.encoding}
            prefix={<span className="muted">{t.encoding}</span>}
            options={optionsOf(ENCODINGS)}
            value={encoding}
            onChange={setEncoding}
          />
          <Select
            size="small"
            allowClear
            aria-label={t.dateOrder}
            placeholder={t.dateOrder}
            options={optionsOf(t.dateOrders)}
            value={dateOrder}
            onChange={setDateOrder}
          />
        </div>
        <Flex gap={8} wrap>
          <Button
            size="small"
            loading={read.isPending}
            onClick={() => read.mutate({ text, isTyped: true, answers: [] })}
          >
            {t.addTyped}
          </Button>
          <OpenFileButton
            accept=".ics,.csv,.tsv,.txt"
            maxBytes={MAX_FILE_BYTES}
            encoding={encoding}
            onOpen={(opened) => read.mutate({ text: opened, isTyped: false, answers: [] })}
          >
            {t.importFile}
          </OpenFileButton>
        </Flex>
        <FailureAlert error={read.error} />
        {read.data?.questions && (
          <Questions
            questions={read.data.questions}
            onAnswer={(answers) =>
              read.mutate({ ...read.variables, answers: [...read.variables.answers, ...answers] })
            }
            onCancel={read.reset}
          />
        )}
        {read.data && !read.data.questions && (
          <Alert type="info" title={[t.read(read.data.days.length), ...read.data.notes].join(' ')} />
        )}
      </Flex>
    </Form.Item>
  );
}
