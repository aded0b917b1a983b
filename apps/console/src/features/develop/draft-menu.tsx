import { EllipsisOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { App, Button, Dropdown } from 'antd';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { api } from '../../api/client';
import { useApiMutation } from '../../api/hooks';
import { paths } from '../../app/paths';
import { useDraft } from './draft';
import { UNGUARDED } from './leave-guard';
import { useMessages } from './messages';

/** The editor's rarer actions. */
export function DraftMenu(): ReactNode {
  const t = useMessages();
  const { message, modal } = App.useApp();
  const navigate = useNavigate();
  const { task, saved, dirty, readOnly, replace } = useDraft();
  const params = { project: task.project, task: task.name };
  const discard = useApiMutation('DELETE /projects/:project/tasks/:task/draft', { onSuccess: replace });
  const remove = useMutation({
    mutationFn: () => api.call('DELETE /projects/:project/tasks/:task', { params }),
    onSuccess: () => navigate(paths.section(task.project, 'develop'), { state: UNGUARDED }),
    onError: (error) => void message.error(error.message),
  });
  const dangerous = (key: 'discard' | 'delete', onOk: () => void) => ({
    key,
    label: t[key],
    danger: true,
    onClick: () =>
      modal.confirm({ title: t[key], content: t.confirm[key], okText: t[key], okType: 'danger', onOk }),
  });
  const isPublished = task.version !== null;
  const items = [
    isPublished && { key: 'runs', label: <Link to={paths.task(task.project, task.name)}>{t.seeRuns}</Link> },
    {
      key: 'export',
      label: (
        <a download href={api.url('GET /projects/:project/tasks/:task/export', { params })}>
          {t.export}
        </a>
      ),
    },
    !readOnly &&
      isPublished &&
      (dirty || task.hasDraft) &&
      dangerous('discard', () => discard.mutate({ params, body: { revision: saved.revision } })),
    !readOnly && !isPublished && dangerous('delete', () => remove.mutate()),
  ];
  return (
    <Dropdown menu={{ items: items.filter((item) => item !== false) }} trigger={['click']} autoFocus>
      <Button aria-label={t.more} icon={<EllipsisOutlined />} />
    </Dropdown>
  );
}
