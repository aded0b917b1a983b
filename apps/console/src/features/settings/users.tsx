import type { User } from '@daywheel/core/api/accounts';
import { Checkbox, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useTerms } from '../../i18n/terms';
import { DialogButton } from '../../ui/dialog-button';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { ToneTag } from '../../ui/state-tag';
import { Nothing, Time } from '../../ui/time';
import { ListPanel } from './list-panel';
import { useMessages } from './messages';
import { useShowOnce } from './shown-once';

interface DialogProps {
  user: User;
  onClose: () => void;
}

export function Users(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const actions = (user: User): ReactNode => (
    <>
      <DialogButton size="small" type="link" dialog={(close) => <EditDialog user={user} onClose={close} />}>
        {t.edit}
      </DialogButton>
      <DialogButton size="small" type="link" dialog={(close) => <ResetDialog user={user} onClose={close} />}>
        {t.resetPassword}
      </DialogButton>
    </>
  );
  return (
    <ListPanel
      title={t.sections.users}
      intro={t.usersIntro}
      add={{ label: t.addUser, dialog: (close) => <AddDialog onClose={close} /> }}
    >
      <ListTable
        query={useApiQuery('GET /users', {})}
        rowKey="name"
        columns={[
          { title: terms.field.name, dataIndex: 'name' },
          {
            title: terms.field.state,
            render: (_, { disabled }) => (
              <ToneTag tone={disabled ? 'skipped' : 'succeeded'}>{disabled ? t.disabled : t.active}</ToneTag>
            ),
          },
          { title: t.role, render: (_, { siteAdmin }) => (siteAdmin ? t.siteAdmin : <Nothing />) },
          { title: t.created, render: (_, { createdAt }) => <Time value={createdAt} /> },
          { title: terms.field.actions, width: 200, render: (_, user) => actions(user) },
        ]}
      />
    </ListPanel>
  );
}

function PasswordField(): ReactNode {
  const t = useMessages();
  return (
    <Form.Item name="password" label={t.password} extra={t.randomPassword}>
      <Input.Password autoComplete="new-password" />
    </Form.Item>
  );
}

function SiteAdminField(): ReactNode {
  const t = useMessages();
  return (
    <Form.Item name="siteAdmin" valuePropName="checked" extra={t.siteAdminHint}>
      <Checkbox>{t.siteAdmin}</Checkbox>
    </Form.Item>
  );
}

function AddDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const showOnce = useShowOnce();
  const submit = async (answers: { name: string; password?: string; siteAdmin?: boolean }): Promise<void> => {
    const user = await api.call('POST /users', {
      body: { ...answers, password: answers.password || undefined },
    });
    showOnce(t.passwordOf(user.name), user.password);
  };
  return (
    <FormDialog title={t.addUser} {...{ submit, onClose }}>
      <Form.Item name="name" label={terms.field.name} rules={REQUIRED}>
        <Input />
      </Form.Item>
      <PasswordField />
      <SiteAdminField />
    </FormDialog>
  );
}

function EditDialog({ user, onClose }: DialogProps): ReactNode {
  const t = useMessages();
  return (
    <FormDialog<Pick<User, 'siteAdmin' | 'disabled'>>
      title={user.name}
      initialValues={user}
      submit={(body) => api.call('PATCH /users/:user', { params: { user: user.name }, body })}
      onClose={onClose}
    >
      <SiteAdminField />
      <Form.Item name="disabled" valuePropName="checked" extra={t.disabledHint}>
        <Checkbox>{t.disabled}</Checkbox>
      </Form.Item>
    </FormDialog>
  );
}

function ResetDialog({ user: { name }, onClose }: DialogProps): ReactNode {
  const t = useMessages();
  const showOnce = useShowOnce();
  const submit = async ({ password }: { password?: string }): Promise<void> => {
    const reset = await api.call('PUT /users/:user/password', {
      params: { user: name },
      body: { password: password || undefined },
    });
    showOnce(t.passwordOf(name), reset.password);
  };
  return (
    <FormDialog title={t.passwordOf(name)} okText={t.resetPassword} {...{ submit, onClose }}>
      <PasswordField />
    </FormDialog>
  );
}
