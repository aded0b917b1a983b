import type { Token } from '@daywheel/core/api/accounts';
import { Form, Input, InputNumber } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useTerms } from '../../i18n/terms';
import type { Columns } from '../../ui/data-table';
import { ConfirmButton } from '../../ui/dialog-button';
import { EmptyState } from '../../ui/empty-state';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { Time } from '../../ui/time';
import { ListPanel } from './list-panel';
import { useMessages } from './messages';
import { useShowOnce } from './shown-once';

export function useTokenColumns<Row extends Token>(revoke: (token: Row) => Promise<unknown>): Columns<Row> {
  const t = useMessages();
  const terms = useTerms();
  const button = (token: Row): ReactNode => (
    <ConfirmButton
      question={t.revokeQuestion(token.name)}
      consequence={t.revokeEffect}
      act={() => revoke(token)}
    >
      {t.revoke}
    </ConfirmButton>
  );
  return [
    { title: terms.field.name, render: (_, { name }) => name },
    { title: t.created, minWidth: 160, render: (_, { createdAt }) => <Time value={createdAt} /> },
    {
      title: t.expires,
      minWidth: 160,
      render: (_, { expiresAt }) => (expiresAt ? <Time value={expiresAt} /> : t.never),
    },
    { title: t.lastUsed, minWidth: 160, render: (_, { lastUsedAt }) => <Time value={lastUsedAt} /> },
    { title: terms.field.actions, width: 110, render: (_, token) => button(token) },
  ];
}

export function Tokens(): ReactNode {
  const t = useMessages();
  const columns = useTokenColumns(({ id }) =>
    api.call('DELETE /tokens/:tokenId', { params: { tokenId: id } }),
  );
  const dialog = (onClose: () => void): ReactNode => (
    <TokenDialog create={(body) => api.call('POST /tokens', { body })} onClose={onClose} />
  );
  return (
    <ListPanel title={t.sections.tokens} intro={t.tokensIntro} add={{ label: t.addToken, dialog }}>
      <ListTable
        query={useApiQuery('GET /tokens', {})}
        rowKey="id"
        empty={<EmptyState title={t.noTokens} />}
        columns={columns}
      />
    </ListPanel>
  );
}

interface TokenDialogProps {
  create: (body: { name: string; expiresInDays?: number }) => Promise<{ token: string }>;
  onClose: () => void;
}

export function TokenDialog({ create, onClose }: TokenDialogProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const showOnce = useShowOnce();
  const submit = async ({ name, days }: { name: string; days?: number | null }): Promise<void> => {
    const { token } = await create({ name, expiresInDays: days ?? undefined });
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
