import { TagOutlined } from '@ant-design/icons';
import { Alert, Form, Select } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../../api/hooks';
import { defineMessages, formatCount, plural } from '../../../i18n/messages';
import { paths } from '../../../paths';
import { useProject } from '../../../session';
import styles from '../develop.module.css';

const NAMES_SHOWN = 3;

const useMessages = defineMessages({
  en: {
    addTag: 'Or every task with a tag',
    chooseTag: 'Choose a tag',
    noHolder: 'No published task has this tag.',
    holders: (count: number) => `${plural(count, 'task')} with this tag`,
  },
  zh: {
    addTag: '或依赖带某个标签的所有任务',
    chooseTag: '选择标签',
    noHolder: '没有已发布的任务带此标签。',
    holders: (count) => `${formatCount(count)} 个任务带此标签`,
  },
});

/** It is offered only in a project that has tags. */
export function TagPicker({ onPick }: { onPick: (tag: string) => void }): ReactNode {
  const t = useMessages();
  const params = { project: useProject().name };
  const tags = useApiQuery('GET /projects/:project/task-labels', { params }, { live: false }).data?.tags;
  if (!tags?.length) return null;
  return (
    <Form.Item label={t.addTag} htmlFor="add-tag">
      <Select<string | null>
        id="add-tag"
        showSearch
        prefix={<TagOutlined aria-hidden className="muted" />}
        placeholder={t.chooseTag}
        value={null}
        options={tags.map((value) => ({ value }))}
        onSelect={(tag) => onPick(tag!)}
      />
    </Form.Item>
  );
}

/** The published tasks that a tag stands for now. */
export function TagHolders({ tag }: { tag: string }): ReactNode {
  const t = useMessages();
  const project = useProject().name;
  const found = useApiQuery('GET /projects/:project/tasks', {
    params: { project },
    query: { tag, state: ['scheduling', 'paused'], limit: NAMES_SHOWN },
  }).data;
  if (!found) return null;
  if (found.total === 0) return <Alert type="error" title={t.noHolder} />;
  const names = found.items.map(({ name }) => name).join(', ');
  return (
    <p className={styles.note}>
      <Link to={paths.tasks(project, { tag })}>{t.holders(found.total)}</Link>
      {` · ${names}${found.total > NAMES_SHOWN ? ', …' : ''}`}
    </p>
  );
}
