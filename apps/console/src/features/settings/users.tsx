import type { User } from '@daywheel/core/api/accounts';
import { Checkbox, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useSignInMethods } from '../../api/sign-in-methods';
import { useTerms } from '../../i18n/terms';
import type { Columns } from '../../ui/data-table';
import { DialogButton } from '../../ui/dialog-button';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { ToneTag } from '../../ui/state-tag';
import { Nothing, Time } from '../../ui/time';
import { ListPanel } from './list-panel';
import { useMessages } from './messages';
import { DisableDialog } from './people/disable-dialog';
import { AdminGroups } from './people/groups';
import { LinkButton } from './people/link-button';
import { usePeopleMessages } from './people/messages';
import { useShowOnce } from './shown-once';

interface DialogProps {
  user: User;
  onClose: () => void;
}

export function Users(): ReactNode {
  return (
    <>
      <UserList />
      <AdminGroups />
    </>
  );
}

function UserList(): ReactNode {
  const t = useMessages();
  const people = usePeopleMessages();
  const terms = useTerms();
  const { provider, passwords = true } = useSignInMethods() ?? {};
  const state = ({ disabled, successor }: User): ReactNode => (
    <>
      <ToneTag tone={disabled ? 'skipped' : 'succeeded'}>{disabled ? t.disabled : t.active}</ToneTag>
      {successor && <div className="muted">{people.handedTo(successor)}</div>}
    </>
  );
  const role = ({ siteAdmin, adminGroups }: User): ReactNode => (
    <>
      {siteAdmin ? t.siteAdmin : <Nothing />}
      {adminGroups.length > 0 && <div className="muted">{people.byGroup(adminGroups.join(', '))}</div>}
    </>
  );
  const signsInWith = ({ identity }: User): ReactNode => {
    if (!identity) return passwords ? t.password : <Nothing />;
    if (identity.isRefused) return <ToneTag tone="failed">{people.linkState.refused}</ToneTag>;
    return identity.confirmedAt ? provider : people.linkState.waiting;
  };
  const hasPassword = ({ identity }: User): boolean =>
    passwords && !identity?.confirmedAt && !identity?.isRefused;
  const actions = (user: User): ReactNode => (
    <>
      <DialogButton size="small" type="link" dialog={(close) => <EditDialog user={user} onClose={close} />}>
        {t.edit}
      </DialogButton>
      <DialogButton
        size="small"
        type="link"
        danger={!user.disabled}
        dialog={(close) => <DisableDialog user={user} onClose={close} />}
      >
        {user.disabled ? people.handOver : people.disable}
      </DialogButton>
      {user.disabled && (
        <DialogButton
          size="small"
          type="link"
          dialog={(close) => <EnableDialog user={user} onClose={close} />}
        >
          {people.enable}
        </DialogButton>
      )}
      {!user.disabled && hasPassword(user) && (
        <DialogButton
          size="small"
          type="link"
          dialog={(close) => <ResetDialog user={user} onClose={close} />}
        >
          {t.resetPassword}
        </DialogButton>
      )}
      {(provider || user.identity) && <LinkButton user={user} />}
    </>
  );
  const columns: Columns<User> = [
    { title: terms.field.name, dataIndex: 'name' },
    { title: terms.field.state, render: (_, user) => state(user) },
    { title: t.role, render: (_, user) => role(user) },
    provider
      ? { title: people.signsInWith, render: (_, user) => signsInWith(user) }
      : { title: t.created, render: (_, { createdAt }) => <Time value={createdAt} /> },
    { title: terms.field.actions, width: provider ? 320 : 270, render: (_, user) => actions(user) },
  ];
  return (
    <ListPanel
      title={t.sections.users}
      intro={t.usersIntro}
      add={{ label: t.addUser, dialog: (close) => <AddDialog passwords={passwords} onClose={close} /> }}
    >
      <ListTable query={useApiQuery('GET /users', {})} rowKey="name" columns={columns} />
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

function AddDialog({ passwords, onClose }: { passwords: boolean; onClose: () => void }): ReactNode {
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
      {passwords && <PasswordField />}
      <SiteAdminField />
    </FormDialog>
  );
}

function EditDialog({ user: { name, adminByHand, adminGroups }, onClose }: DialogProps): ReactNode {
  const people = usePeopleMessages();
  const submit = async (body: { siteAdmin: boolean }): Promise<void> => {
    if (body.siteAdmin !== adminByHand)
      await api.call('PATCH /users/:user', { params: { user: name }, body });
  };
  return (
    <FormDialog title={name} initialValues={{ siteAdmin: adminByHand }} {...{ submit, onClose }}>
      <SiteAdminField />
      {adminGroups.length > 0 && <p>{people.adminByGroup(adminGroups)}</p>}
    </FormDialog>
  );
}

function EnableDialog({ user: { name }, onClose }: DialogProps): ReactNode {
  const people = usePeopleMessages();
  return (
    <FormDialog
      title={people.enableQuestion(name)}
      okText={people.enable}
      submit={() => api.call('PATCH /users/:user', { params: { user: name }, body: { disabled: false } })}
      onClose={onClose}
    >
      <p>{people.enableEffect}</p>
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
