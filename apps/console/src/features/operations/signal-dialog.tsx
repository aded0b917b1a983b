import { App, Checkbox, DatePicker, Form, Input, Radio } from 'antd';
import type { Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { defineMessages } from '../../i18n/messages';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { useTimeText } from '../../ui/time';
import type { SignalRequest } from './operation-host';
import { useValuesInput } from './values-input';

const useMessages = defineMessages({
  en: {
    title: (task: string) => `Signal ${task}`,
    forSlot: (time: string) => `For the plan time ${time}.`,
    time: (zone?: string) => `Any time in the slot's period (${zone})`,
    result: 'The work outside',
    succeeded: 'Succeeded',
    failed: 'Failed',
    comment: 'Comment (optional)',
    revive: 'Rerun the instances below that gave up waiting',
    send: 'Send',
  },
  zh: {
    title: (task) => `向 ${task} 发送信号`,
    forSlot: (time) => `计划时间：${time}。`,
    time: (zone) => `周期内的任一时间（${zone}）`,
    result: '外部工作的结果',
    succeeded: '成功',
    failed: '失败',
    comment: '备注（可选）',
    revive: '同时重跑等待超时的下游实例',
    send: '发送',
  },
});

interface Answers {
  time?: Dayjs;
  fail: boolean;
  reviveTimedOut?: boolean;
  comment?: string;
}

interface SignalDialogProps {
  request: SignalRequest;
  onClose: () => void;
}

export default function SignalDialog({ request, onClose }: SignalDialogProps): ReactNode {
  const t = useMessages();
  const timeText = useTimeText();
  const { message } = App.useApp();
  const { values, problem, field } = useValuesInput();
  const { project, task, planTime, timezone } = request;
  const submit = async ({ time, fail, reviveTimedOut, comment }: Answers): Promise<void> => {
    const { text, outcome } = await api.call('POST /projects/:project/tasks/:task/signal', {
      params: { project, task },
      body: {
        time: planTime ?? time!.format('YYYY-MM-DD HH:mm:ss'),
        values,
        fail,
        reviveTimedOut,
        comment: comment || undefined,
      },
    });
    void (outcome === 'taken' ? message.success(text) : message.info(text));
  };
  return (
    <FormDialog<Answers>
      title={t.title(task)}
      okText={t.send}
      okDisabled={problem !== undefined}
      initialValues={{ fail: false }}
      {...{ submit, onClose }}
    >
      {planTime ? (
        <p className="muted">{t.forSlot(timeText(planTime))}</p>
      ) : (
        <Form.Item name="time" label={t.time(timezone)} rules={REQUIRED}>
          <DatePicker showTime showNow={false} needConfirm={false} style={{ width: '100%' }} />
        </Form.Item>
      )}
      <Form.Item name="fail" label={t.result}>
        <Radio.Group
          options={[
            { value: false, label: t.succeeded },
            { value: true, label: t.failed },
          ]}
        />
      </Form.Item>
      <Form.Item>{field}</Form.Item>
      <Form.Item name="reviveTimedOut" valuePropName="checked">
        <Checkbox>{t.revive}</Checkbox>
      </Form.Item>
      <Form.Item name="comment" label={t.comment}>
        <Input />
      </Form.Item>
    </FormDialog>
  );
}
