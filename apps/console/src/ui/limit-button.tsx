import { Form, InputNumber } from 'antd';
import type { ReactNode } from 'react';
import { defineMessages } from '../i18n/messages';
import { DialogButton } from './dialog-button';
import { FormDialog } from './form-dialog';

export const useLimitMessages = defineMessages({
  en: { setLimit: 'Set limit', limit: 'Limit', noLimit: 'None' },
  zh: { setLimit: '设置上限', limit: '并发上限', noLimit: '不限' },
});

interface LimitButtonProps {
  name: string;
  limit: number | null;
  hint: string;
  /** Why the user may not change it, if they may not. */
  refusal?: string | null;
  save: (body: { limit: number | null }) => Promise<unknown>;
}

export function LimitButton({ name, limit, hint, refusal, save }: LimitButtonProps): ReactNode {
  const t = useLimitMessages();
  const dialog = (close: () => void): ReactNode => (
    <FormDialog title={`${t.setLimit}: ${name}`} initialValues={{ limit }} submit={save} onClose={close}>
      <Form.Item name="limit" label={t.limit} extra={hint}>
        <InputNumber min={0} precision={0} placeholder={t.noLimit} style={{ width: 160 }} />
      </Form.Item>
    </FormDialog>
  );
  return (
    <DialogButton size="small" type="link" refusal={refusal} dialog={dialog}>
      {t.setLimit}
    </DialogButton>
  );
}
