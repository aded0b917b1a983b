import type { ProjectSettings as Settings } from '@daywheel/core/api/projects';
import { App, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, queryClient } from '../../api/client';
import { useApiMutation, useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject, useRoleRefusal } from '../../session';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { ListTable } from '../../ui/list-table';
import { Panel } from '../../ui/panel';
import { ZoneInput } from '../../ui/zone-input';
import { ListPanel } from './list-panel';
import { useMessages } from './messages';
import styles from './settings.module.css';

function reloadProjects(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['GET /projects'] });
}

function ProjectFields(): ReactNode {
  const t = useMessages();
  return (
    <>
      <Form.Item name="timezone" label={useTerms().field.timezone} extra={t.zoneHint} rules={REQUIRED}>
        <ZoneInput />
      </Form.Item>
      <Form.Item name="generateAt" label={t.generateAt} extra={t.generateAtHint} rules={REQUIRED}>
        <Input placeholder="HH:MM" />
      </Form.Item>
    </>
  );
}

export function ProjectSettings(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const { message } = App.useApp();
  const { name: project, timezone, generateAt } = useProject();
  const save = useApiMutation('PATCH /projects/:project', {
    onSuccess() {
      void message.success(t.saved);
      void reloadProjects();
    },
  });
  return (
    <Panel title={`${terms.field.project} ${project}`}>
      <Form<Settings>
        className={styles.form}
        layout="vertical"
        requiredMark={false}
        disabled={useRoleRefusal('admin') !== null}
        initialValues={{ timezone, generateAt }}
        onFinish={(body) => save.mutate({ params: { project }, body })}
      >
        <ProjectFields />
        <ActionButton needs="admin" type="primary" htmlType="submit" loading={save.isPending}>
          {terms.save}
        </ActionButton>
      </Form>
    </Panel>
  );
}

export function Projects(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const { timezone, generateAt } = useProject();
  const dialog = (close: () => void): ReactNode => (
    <FormDialog<Settings & { name: string }>
      title={t.addProject}
      initialValues={{ timezone, generateAt }}
      submit={(body) => api.call('POST /projects', { body }).then(reloadProjects)}
      onClose={close}
    >
      <Form.Item name="name" label={terms.field.name} rules={REQUIRED}>
        <Input />
      </Form.Item>
      <ProjectFields />
    </FormDialog>
  );
  return (
    <ListPanel title={t.sections.projects} intro={t.projectsIntro} add={{ label: t.addProject, dialog }}>
      <ListTable
        query={useApiQuery('GET /projects', {})}
        rowKey="name"
        columns={[
          {
            title: terms.field.name,
            render: (_, { name }) => <Link to={paths.settings(name, 'general')}>{name}</Link>,
          },
          { title: t.sections.environments, render: (_, { environments }) => environments.join(', ') },
          { title: terms.field.timezone, dataIndex: 'timezone' },
          { title: t.generateAt, dataIndex: 'generateAt' },
        ]}
      />
    </ListPanel>
  );
}
