import { SearchOutlined } from '@ant-design/icons';
import { Select, type RefSelectProps } from 'antd';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useApiQuery } from '../api/hooks';
import { useTerms } from '../i18n/terms';
import styles from './frame.module.css';
import { useMessages } from './messages';
import { paths } from '../paths';

function isSearchKey(event: KeyboardEvent): boolean {
  const typing =
    event.target instanceof Element && event.target.closest('input, textarea, [contenteditable]');
  return event.key === 'k' ? event.ctrlKey || event.metaKey : event.key === '/' && !typing;
}

/** Jumps to a task in any project, by its name or one of its outputs. */
export function TaskSearch(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const navigate = useNavigate();
  const box = useRef<RefSelectProps>(null);
  const [search, setSearch] = useState('');
  const matches = useApiQuery(
    'GET /task-search',
    { query: { search, limit: 20 } },
    { enabled: search !== '', live: false, keepPrevious: true },
  );

  useEffect(() => {
    const focus = (event: KeyboardEvent) => {
      if (!isSearchKey(event)) return;
      event.preventDefault();
      box.current?.focus();
    };
    addEventListener('keydown', focus);
    return () => removeEventListener('keydown', focus);
  }, []);

  const options = matches.data?.map((task) => ({
    value: (task.state === 'draft' ? paths.editTask : paths.task)(task.project, task.name),
    label: (
      <span className={styles.match}>
        <span className="ellipsis">{task.name}</span>
        <span className="muted">{[task.output, task.project].filter(Boolean).join(' · ')}</span>
      </span>
    ),
  }));

  return (
    <Select<string | null>
      ref={box}
      className={styles.search}
      variant="filled"
      aria-label={t.findTask}
      placeholder={t.findTask}
      prefix={<SearchOutlined aria-hidden className="muted" />}
      suffixIcon={<kbd>/</kbd>}
      showSearch={{ filterOption: false, searchValue: search, onSearch: setSearch }}
      open={search !== ''}
      value={null}
      options={options}
      notFoundContent={matches.isFetching ? terms.loading : t.noTaskFound}
      onChange={(path) => {
        setSearch('');
        box.current?.blur();
        if (path) void navigate(path);
      }}
    />
  );
}
