import { Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { ConfirmButton, DialogButton } from '../../ui/dialog-button';
import { EmptyState } from '../../ui/empty-state';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { ListPanel, NameField, Updated } from './list-panel';
import { useMessages } from './messages';

export function Secrets(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const project = useProject().name;
  const secrets = useApiQuery('GET /projects/:project/secrets', { params: { project } });
  const dialog = (close: () => void, name?: string): ReactNode => (
    <FormDialog<{ name: string; value: string }>
      title={name ? t.replaceValue : t.addSecret}
      submit={({ name: secret, value }) =>
        api.call('PUT /projects/:project/secrets/:secret', { params: { project, secret }, body: { value } })
      }
      onClose={close}
    >
      <NameField fixed={name} taken={secrets.data} />
      <Form.Item name="value" label={terms.field.value} rules={REQUIRED}>
        <Input.TextArea autoSize={{ minRows: 2, maxRows: 8 }} spellCheck={false} />
      </Form.Item>
    </FormDialog>
  );
  const actions = (secret: string): ReactNode => (
    <>
      <DialogButton size="small" type="link" dialog={(close) => dialog(close, secret)}>
        {t.replaceValue}
      </DialogButton>
      <ConfirmButton
        question={t.removeQuestion(secret)}
        consequence={t.tasksWillFail}
        act={() => api.call('DELETE /projects/:project/secrets/:secret', { params: { project, secret } })}
      >
        {t.remove}
      </ConfirmButton>
    </>
  );
  return (
    <ListPanel title={t.sections.secrets} intro={t.secretsIntro} add={{ label: t.addSecret, dialog }}>
      <ListTable
        query={secrets}
        rowKey="name"
        empty={<EmptyState title={t.noSecrets} />}
        columns={[
          { title: terms.field.name, dataIndex: 'name' },
          { title: t.inCode, render: (_, { name }) => <code>{`\${secret:${name}}`}</code> },
          { title: t.updated, render: (_, secret) => <Updated {...secret} /> },
          { title: terms.field.actions, width: 210, render: (_, { name }) => actions(name) },
        ]}
      />
    </ListPanel>
  );
}
