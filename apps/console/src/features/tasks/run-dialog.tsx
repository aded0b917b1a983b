import type { TaskView } from '@daywheel/core/api/tasks';
import { DatePicker, Form, Input } from 'antd';
import type { Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useTerms } from '../../i18n/terms';
import { FormDialog } from '../../ui/form-dialog';
import { useMessages } from './messages';

interface RunDialogProps {
  task: TaskView;
  /** Runs the draft, and not the published version. */
  draft?: boolean;
  /** The task's parameters, which can be given other values for this run. */
  params?: Record<string, string>;
  onStart: (instanceId: number) => void;
  onClose: () => void;
}

interface Answers {
  time?: Dayjs | null;
  given?: Record<string, string | undefined>;
}

export function RunDialog({ task, draft, params = {}, onStart, onClose }: RunDialogProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const submit = async ({ time, given = {} }: Answers): Promise<void> => {
    const filled = Object.entries(given).flatMap(([name, value]) => (value ? [[name, value] as const] : []));
    const { id } = await api.call(`POST /projects/:project/tasks/:task/${draft ? 'test-run' : 'run'}`, {
      params: { project: task.project, task: task.name },
      body: { time: time?.format('YYYY-MM-DD HH:mm:ss'), params: Object.fromEntries(filled) },
    });
    onStart(id);
  };
  return (
    <FormDialog title={(draft ? t.testRunOf : t.runOf)(task.name)} okText={t.run} {...{ submit, onClose }}>
      <p className="muted">{t.runHint}</p>
      <Form.Item name="time" label={`${terms.field.planTime} (${task.timezone})`}>
        <DatePicker
          showTime
          showNow={false}
          needConfirm={false}
          placeholder={t.now}
          style={{ width: '100%' }}
        />
      </Form.Item>
      {Object.entries(params).map(([name, value]) => (
        <Form.Item key={name} name={['given', name]} label={<code>{name}</code>}>
          <Input placeholder={value} />
        </Form.Item>
      ))}
    </FormDialog>
  );
}
