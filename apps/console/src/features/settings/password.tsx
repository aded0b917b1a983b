import { MIN_PASSWORD_LENGTH } from '@daywheel/core/limits';
import { App, Button, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { useApiMutation } from '../../api/hooks';
import { FailureAlert } from '../../ui/failure-alert';
import { REQUIRED } from '../../ui/form-dialog';
import { Panel } from '../../ui/panel';
import { useMessages } from './messages';
import styles from './settings.module.css';

export function Password(): ReactNode {
  const t = useMessages();
  const { message } = App.useApp();
  const [form] = Form.useForm<{ current: string; password: string }>();
  const change = useApiMutation('PUT /me/password', {
    quiet: true,
    onSuccess() {
      form.resetFields();
      void message.success(t.passwordChanged);
    },
  });
  const sameAsNew = (_: unknown, again: string): Promise<void> =>
    again === form.getFieldValue('password')
      ? Promise.resolve()
      : Promise.reject(new Error(t.passwordsDiffer));
  return (
    <Panel title={t.sections.password}>
      <Form
        form={form}
        className={styles.form}
        layout="vertical"
        requiredMark={false}
        onFinish={({ current, password }) => change.mutate({ body: { current, password } })}
      >
        <Form.Item name="current" label={t.currentPassword} rules={REQUIRED}>
          <Input.Password autoComplete="current-password" />
        </Form.Item>
        <Form.Item name="password" label={t.newPassword} rules={[...REQUIRED, { min: MIN_PASSWORD_LENGTH }]}>
          <Input.Password autoComplete="new-password" />
        </Form.Item>
        <Form.Item
          name="again"
          label={t.passwordAgain}
          dependencies={['password']}
          rules={[{ validator: sameAsNew }]}
        >
          <Input.Password autoComplete="new-password" />
        </Form.Item>
        {change.error && (
          <Form.Item>
            <FailureAlert error={change.error} />
          </Form.Item>
        )}
        <Button type="primary" htmlType="submit" loading={change.isPending}>
          {t.changePassword}
        </Button>
      </Form>
    </Panel>
  );
}
