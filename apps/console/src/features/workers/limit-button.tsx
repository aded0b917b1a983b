import { Form, InputNumber } from 'antd';
import type { ReactNode } from 'react';
import { useMe } from '../../session';
import { DialogButton } from '../../ui/dialog-button';
import { FormDialog } from '../../ui/form-dialog';
import { useMessages } from './messages';

/** Why the user may not change pools, workers and limits, if they may not. */
export function useAdminRefusal(): string | null {
  const t = useMessages();
  return useMe().siteAdmin ? null : t.needsSiteAdmin;
}

interface LimitButtonProps {
  name: string;
  limit: number | null;
  hint: string;
  save: (body: { limit: number | null }) => Promise<unknown>;
}

export function LimitButton({ name, limit, hint, save }: LimitButtonProps): ReactNode {
  const t = useMessages();
  const dialog = (close: () => void): ReactNode => (
    <FormDialog title={`${t.setLimit}: ${name}`} initialValues={{ limit }} submit={save} onClose={close}>
      <Form.Item name="limit" label={t.limit} extra={hint}>
        <InputNumber min={0} precision={0} placeholder={t.noLimit} style={{ width: 160 }} />
      </Form.Item>
    </FormDialog>
  );
  return (
    <DialogButton size="small" type="link" refusal={useAdminRefusal()} dialog={dialog}>
      {t.setLimit}
    </DialogButton>
  );
}
