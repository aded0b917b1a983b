import { revocationOf } from '@daywheel/core/api/revocation';
import type { WorkerTokenView } from '@daywheel/core/api/worker-tokens';
import { DEFAULT_POOL } from '@daywheel/core/definition/policy';
import { Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useSay } from '../../i18n/say';
import { useTerms } from '../../i18n/terms';
import { ConfirmButton } from '../../ui/dialog-button';
import { EmptyState } from '../../ui/empty-state';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { Nothing } from '../../ui/time';
import { ListPanel, Updated } from '../settings/list-panel';
import { useShowOnce } from '../settings/shown-once';
import { useMessages } from './messages';

export function WorkerTokens(): ReactNode {
  const t = useMessages();
  const { field } = useTerms();
  const say = useSay();
  const revoke = (token: WorkerTokenView): ReactNode => (
    <ConfirmButton
      question={t.revokeQuestion(token.name)}
      consequence={say(revocationOf(token))}
      act={() => api.call('DELETE /worker-tokens/:tokenId', { params: { tokenId: token.id } })}
    >
      {t.revoke}
    </ConfirmButton>
  );
  return (
    <ListPanel
      title={t.tokens}
      intro={t.tokensIntro}
      add={{ label: t.addToken, dialog: (close) => <TokenDialog onClose={close} /> }}
    >
      <ListTable
        query={useApiQuery('GET /worker-tokens', {})}
        rowKey="id"
        empty={<EmptyState title={t.noTokens} />}
        columns={[
          { title: field.name, dataIndex: 'name' },
          { title: field.pool, dataIndex: 'pool' },
          {
            title: t.workers,
            render: (_, { workers }) => workers.map(({ host }) => host).join(', ') || <Nothing />,
          },
          {
            title: t.created,
            render: (_, token) => <Updated updatedAt={token.createdAt} updatedBy={token.createdBy} />,
          },
          { title: field.actions, width: 190, render: (_, token) => revoke(token) },
        ]}
      />
    </ListPanel>
  );
}

function TokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages();
  const { field } = useTerms();
  const showOnce = useShowOnce();
  const submit = async ({ pool, name }: { pool: string; name?: string }): Promise<void> => {
    const created = await api.call('POST /worker-tokens', {
      body: { pool, name: name?.trim() || undefined },
    });
    showOnce(created.name, created.token);
  };
  return (
    <FormDialog title={t.addToken} initialValues={{ pool: DEFAULT_POOL }} {...{ submit, onClose }}>
      <Form.Item name="pool" label={field.pool} rules={REQUIRED}>
        <Input />
      </Form.Item>
      <Form.Item name="name" label={field.name} extra={t.tokenNameHint}>
        <Input />
      </Form.Item>
    </FormDialog>
  );
}
