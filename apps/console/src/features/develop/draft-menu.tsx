import { EllipsisOutlined } from '@ant-design/icons';
import { exportedFile } from '@daywheel/core/definition/exported-file';
import { Button, Dropdown, Form, Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { api } from '../../api/client';
import { paths } from '../../paths';
import { useTerms } from '../../i18n/terms';
import { FormDialog, REQUIRED } from '../../ui/form-dialog';
import { UNGUARDED } from '../../ui/leave-guard';
import { useMessages as useRenamingMessages } from '../renaming/messages';
import { RenameTaskDialog } from '../renaming/rename-task-dialog';
import { useCreateTask } from './create-task';
import { useDraft } from './draft';
import { useMessages } from './messages';
import { SavedDraftsDrawer } from './saved-drafts-drawer';

type Action = 'copy' | 'discard' | 'delete';

function download({ name, text }: { name: string; text: string }): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/yaml' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The editor's rarer actions. */
export function DraftMenu(): ReactNode {
  const t = useMessages();
  const { task, definition, dirty, readOnly } = useDraft();
  const [action, setAction] = useState<Action | 'drafts' | 'rename' | null>(null);
  const { rename } = useRenamingMessages();
  const close = (): void => setAction(null);
  const item = (key: Action) =>
    !readOnly && { key, label: t[key], danger: key !== 'copy', onClick: () => setAction(key) };
  const isPublished = task.version !== null;
  const items = [
    isPublished && { key: 'runs', label: <Link to={paths.task(task.project, task.name)}>{t.seeRuns}</Link> },
    // The editor moves to another address, so nothing may be unsaved.
    !readOnly && { key: 'rename', label: rename, disabled: dirty, onClick: () => setAction('rename') },
    item('copy'),
    {
      key: 'export',
      label: t.export,
      onClick: () => download(exportedFile({ name: task.name, definition })),
    },
    { key: 'drafts', label: t.savedDrafts, onClick: () => setAction('drafts') },
    isPublished ? (dirty || task.hasDraft) && item('discard') : item('delete'),
  ];
  return (
    <>
      <Dropdown menu={{ items: items.filter((each) => each !== false) }} trigger={['click']} autoFocus>
        <Button aria-label={t.more} icon={<EllipsisOutlined />} />
      </Dropdown>
      {action === 'rename' && <RenameTaskDialog task={task} onClose={close} />}
      {action === 'copy' && <CopyDialog onClose={close} />}
      {action === 'drafts' && <SavedDraftsDrawer onClose={close} />}
      {(action === 'discard' || action === 'delete') && <DropDialog action={action} onClose={close} />}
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
