import type { Role } from '@daywheel/core/actor';
import type { GroupRole } from '@daywheel/core/api/people';
import { Alert, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { useApiQuery } from '../../../api/hooks';
import { useSignInMethods } from '../../../api/sign-in-methods';
import { useTerms } from '../../../i18n/terms';
import { useProject } from '../../../session';
import { ConfirmButton, DialogButton } from '../../../ui/dialog-button';
import { EmptyState } from '../../../ui/empty-state';
import { FormDialog, REQUIRED } from '../../../ui/form-dialog';
import { ListTable } from '../../../ui/list-table';
import { ListPanel } from '../list-panel';
import { useMessages } from '../messages';
import { usePeopleMessages } from './messages';
import { RoleField } from './role-field';

function GroupField({ isFixed, taken = [] }: { isFixed?: boolean; taken?: { group: string }[] }): ReactNode {
  const t = useMessages();
  const people = usePeopleMessages();
  const isFree = (_: unknown, typed = ''): Promise<void> =>
    !isFixed && taken.some(({ group }) => group === typed.trim())
      ? Promise.reject(new Error(t.nameTaken))
      : Promise.resolve();
  return (
    <Form.Item
      name="group"
      label={people.group}
      extra={people.groupHint}
      rules={[...REQUIRED, { validator: isFree }]}
    >
      <Input disabled={isFixed} />
    </Form.Item>
  );
}

export function ProjectGroups(): ReactNode {
  const t = useMessages();
  const people = usePeopleMessages();
  const terms = useTerms();
  const params = { project: useProject().name };
  const groups = useApiQuery('GET /projects/:project/groups', { params });
  if (!useSignInMethods()?.provider && !groups.data?.length) return null;

  const save = (body: { group: string; role: Role | null }): Promise<void> =>
    api.call('PUT /projects/:project/groups', { params, body });
  const dialog = (onClose: () => void, row?: GroupRole): ReactNode => (
    <FormDialog<GroupRole>
      title={row ? t.changeRole : people.addGroup}
      initialValues={row ?? { role: 'viewer' }}
      submit={save}
      onClose={onClose}
    >
      <GroupField isFixed={row !== undefined} taken={groups.data} />
      <RoleField />
    </FormDialog>
  );
  const actions = (row: GroupRole): ReactNode => (
    <>
      <DialogButton needs="admin" size="small" type="link" dialog={(close) => dialog(close, row)}>
        {t.changeRole}
      </DialogButton>
      <ConfirmButton
        needs="admin"
        question={t.removeQuestion(row.group)}
        consequence={people.removeGroupEffect}
        act={() => save({ group: row.group, role: null })}
      >
        {t.remove}
      </ConfirmButton>
    </>
  );
  return (
    <ListPanel
      title={people.groups}
      intro={people.groupsIntro}
      add={{ label: people.addGroup, needs: 'admin', dialog }}
    >
      <ListTable
        query={groups}
        rowKey="group"
        empty={<EmptyState title={people.noGroups} />}
        columns={[
          { title: people.group, dataIndex: 'group' },
          { title: t.role, render: (_, { role }) => terms.role[role] },
          { title: terms.field.actions, width: 200, render: (_, row) => actions(row) },
        ]}
      />
    </ListPanel>
  );
}

export function AdminGroups(): ReactNode {
  const t = useMessages();
  const people = usePeopleMessages();
  const terms = useTerms();
  const groups = useApiQuery('GET /admin-groups', {});
  if (!useSignInMethods()?.provider && !groups.data?.length) return null;

  const save = (group: string, siteAdmin: boolean): Promise<void> =>
    api.call('PUT /admin-groups', { body: { group, siteAdmin } });
  const dialog = (onClose: () => void): ReactNode => (
    <FormDialog<{ group: string }>
      title={people.addGroup}
      submit={({ group }) => save(group, true)}
      onClose={onClose}
    >
      <GroupField taken={groups.data} />
      <Alert type="warning" showIcon title={t.siteAdminHint} style={{ marginBottom: 12 }} />
    </FormDialog>
  );
  const remove = (group: string): ReactNode => (
    <ConfirmButton
      question={t.removeQuestion(group)}
      consequence={people.removeGroupEffect}
      act={() => save(group, false)}
    >
      {t.remove}
    </ConfirmButton>
  );
  return (
    <ListPanel
      title={people.adminGroups}
      intro={people.adminGroupsIntro}
      add={{ label: people.addGroup, dialog }}
    >
      <ListTable
        query={groups}
        rowKey="group"
        empty={<EmptyState title={people.noGroups} />}
        columns={[
          { title: people.group, dataIndex: 'group' },
          { title: terms.field.actions, width: 110, render: (_, { group }) => remove(group) },
        ]}
      />
    </ListPanel>
  );
}
