import { ROLES } from '@daywheel/core/actor';
import type { Member } from '@daywheel/core/api/accounts';
import { Alert, AutoComplete, Form, Radio } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useMe, useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { ConfirmButton, DialogButton } from '../../ui/dialog-button';
import { EmptyState } from '../../ui/empty-state';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { ListPanel } from './list-panel';
import { useMessages } from './messages';

export function Members(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const project = useProject().name;
  const actions = (member: Member): ReactNode => (
    <>
      <DialogButton
        needs="admin"
        size="small"
        type="link"
        dialog={(close) => <RoleDialog member={member} onClose={close} />}
      >
        {t.changeRole}
      </DialogButton>
      <ConfirmButton
        needs="admin"
        question={t.removeQuestion(member.user)}
        consequence={t.removeMemberEffect}
        act={() =>
          api.call('DELETE /projects/:project/members/:user', { params: { project, user: member.user } })
        }
      >
        {t.remove}
      </ConfirmButton>
    </>
  );
  return (
    <ListPanel
      title={t.sections.members}
      intro={t.membersIntro}
      add={{ label: t.addMember, needs: 'admin', dialog: (close) => <RoleDialog onClose={close} /> }}
    >
      <ListTable
        query={useApiQuery('GET /projects/:project/members', { params: { project } })}
        rowKey="user"
        empty={<EmptyState title={t.noMembers} />}
        columns={[
          { title: t.user, dataIndex: 'user' },
          { title: t.role, render: (_, { role }) => terms.role[role] },
          { title: t.may, className: 'muted', render: (_, { role }) => t.roleHints[role] },
          { title: terms.field.actions, width: 200, render: (_, member) => actions(member) },
        ]}
      />
    </ListPanel>
  );
}

function RoleDialog({ member, onClose }: { member?: Member; onClose: () => void }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const project = useProject().name;
  const users = useApiQuery('GET /users', {}, { enabled: useMe().siteAdmin }).data;
  const members = useApiQuery('GET /projects/:project/members', { params: { project } }).data;
  const others = users?.filter(({ name }) => !members?.some(({ user }) => user === name));
  return (
    <FormDialog<Member>
      title={member ? t.changeRole : t.addMember}
      initialValues={member ?? { role: 'viewer' }}
      submit={({ user, role }) =>
        member
          ? api.call('PUT /projects/:project/members/:user', { params: { project, user }, body: { role } })
          : api.call('POST /projects/:project/members', { params: { project }, body: { user, role } })
      }
      onClose={onClose}
    >
      <Form.Item name="user" label={t.user} rules={REQUIRED}>
        <AutoComplete
          disabled={member !== undefined}
          options={others?.map(({ name }) => ({ value: name }))}
          showSearch={{ filterOption: true }}
        />
      </Form.Item>
      <Form.Item name="role" label={t.role}>
        <Radio.Group
          vertical
          options={ROLES.map((role) => ({
            value: role,
            label: (
              <>
                {terms.role[role]} <span className="muted">· {t.roleHints[role]}</span>
              </>
            ),
          }))}
        />
      </Form.Item>
      <Alert type="warning" showIcon title={t.developerWarning} style={{ marginBottom: 12 }} />
    </FormDialog>
  );
}
