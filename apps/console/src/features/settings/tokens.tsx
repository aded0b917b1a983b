import type { Token } from '@daywheel/core/api/accounts';
import { Form, Input, InputNumber } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useTerms } from '../../i18n/terms';
import { ConfirmButton } from '../../ui/dialog-button';
import { EmptyState } from '../../ui/empty-state';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { Time } from '../../ui/time';
import { ListPanel } from './list-panel';
import { useMessages } from './messages';
import { useShowOnce } from './shown-once';

export function Tokens(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const revoke = ({ id, name }: Token): ReactNode => (
    <ConfirmButton
      question={t.revokeQuestion(name)}
      consequence={t.revokeEffect}
      act={() => api.call('DELETE /tokens/:tokenId', { params: { tokenId: id } })}
    >
      {t.revoke}
    </ConfirmButton>
  );
  return (
    <ListPanel
      title={t.sections.tokens}
      intro={t.tokensIntro}
      add={{ label: t.addToken, dialog: (close) => <TokenDialog onClose={close} /> }}
    >
      <ListTable
        query={useApiQuery('GET /tokens', {})}
        rowKey="id"
        empty={<EmptyState title={t.noTokens} />}
        columns={[
          { title: terms.field.name, dataIndex: 'name' },
          { title: t.created, minWidth: 160, render: (_, { createdAt }) => <Time value={createdAt} /> },
          {
            title: t.expires,
            minWidth: 160,
            render: (_, { expiresAt }) => (expiresAt ? <Time value={expiresAt} /> : t.never),
          },
          { title: t.lastUsed, minWidth: 160, render: (_, { lastUsedAt }) => <Time value={lastUsedAt} /> },
          { title: terms.field.actions, width: 110, render: (_, token) => revoke(token) },
        ]}
      />
    </ListPanel>
  );
}

function TokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const showOnce = useShowOnce();
  const submit = async ({ name, days }: { name: string; days?: number | null }): Promise<void> => {
    const { token } = await api.call('POST /tokens', { body: { name, expiresInDays: days ?? undefined } });
    showOnce(name, token);
  };
  return (
    <FormDialog title={t.addToken} {...{ submit, onClose }}>
      <Form.Item name="name" label={terms.field.name} rules={REQUIRED}>
        <Input />
      </Form.Item>
      <Form.Item name="days" label={t.expiresInDays}>
        <InputNumber min={1} precision={0} placeholder={t.never} style={{ width: 160 }} />
      </Form.Item>
    </FormDialog>
  );
}
