import { EllipsisOutlined } from '@ant-design/icons';
import { Button, Dropdown, Form, Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { api } from '../../api/client';
import { paths } from '../../app/paths';
import { useTerms } from '../../i18n/terms';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { useCreateTask } from './create-task';
import { useDraft } from './draft';
import { UNGUARDED } from './leave-guard';
import { useMessages } from './messages';

type Action = 'copy' | 'discard' | 'delete';

/** The editor's rarer actions. */
export function DraftMenu(): ReactNode {
  const t = useMessages();
  const { task, dirty, readOnly } = useDraft();
  const [action, setAction] = useState<Action | null>(null);
  const close = (): void => setAction(null);
  const params = { project: task.project, task: task.name };
  const item = (key: Action) =>
    !readOnly && { key, label: t[key], danger: key !== 'copy', onClick: () => setAction(key) };
  const isPublished = task.version !== null;
  const items = [
    isPublished && { key: 'runs', label: <Link to={paths.task(task.project, task.name)}>{t.seeRuns}</Link> },
    item('copy'),
    {
      key: 'export',
      label: (
        <a download href={api.url('GET /projects/:project/tasks/:task/export', { params })}>
          {t.export}
        </a>
      ),
    },
    isPublished ? (dirty || task.hasDraft) && item('discard') : item('delete'),
  ];
  return (
    <>
      <Dropdown menu={{ items: items.filter((each) => each !== false) }} trigger={['click']} autoFocus>
        <Button aria-label={t.more} icon={<EllipsisOutlined />} />
      </Dropdown>
      {action === 'copy' && <CopyDialog onClose={close} />}
      {action && action !== 'copy' && <DropDialog action={action} onClose={close} />}
    </>
  );
}

function CopyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const createTask = useCreateTask();
  const { task, definition } = useDraft();
  // An output belongs to one task.
  const { outputs: _outputs, ...copied } = definition;
  return (
    <FormDialog<{ name: string }>
      title={t.copy}
      okText={t.createDraft}
      initialValues={{ name: task.name }}
      submit={async ({ name }) => navigate(await createTask(name, copied))}
      onClose={onClose}
    >
      <p className="muted">{t.copyHint}</p>
      <Form.Item name="name" label={useTerms().field.name} extra={t.nameHint} rules={REQUIRED}>
        <Input />
      </Form.Item>
    </FormDialog>
  );
}

function DropDialog({ action, onClose }: { action: 'discard' | 'delete'; onClose: () => void }): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const { task, saved, replace } = useDraft();
  const params = { project: task.project, task: task.name };
  const requests = {
    async discard() {
      const body = { revision: saved.revision };
      replace(await api.call('DELETE /projects/:project/tasks/:task/draft', { params, body }));
    },
    async delete() {
      await api.call('DELETE /projects/:project/tasks/:task', { params });
      await navigate(paths.section(task.project, 'develop'), { state: UNGUARDED });
    },
  };
  return (
    <FormDialog danger title={t[action]} okText={t[action]} submit={requests[action]} onClose={onClose}>
      <p>{t.confirm[action]}</p>
    </FormDialog>
  );
}
