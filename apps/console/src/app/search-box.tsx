import { SearchOutlined } from '@ant-design/icons';
import { isSearchableCode } from '@daywheel/core/api/searchable-code';
import { Select, type RefSelectProps } from 'antd';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useApiQuery } from '../api/hooks';
import { useTerms } from '../i18n/terms';
import { useProject } from '../session';
import { useSettled } from '../ui/settled';
import styles from './frame.module.css';
import { useMessages } from './messages';
import { paths } from '../paths';

function isSearchKey(event: KeyboardEvent): boolean {
  const typing =
    event.target instanceof Element && event.target.closest('input, textarea, [contenteditable]');
  return event.key === 'k' ? event.ctrlKey || event.metaKey : event.key === '/' && !typing;
}

interface Found {
  path: string;
  name: string;
  notes: (string | null | undefined)[];
}

const AS_TYPED = { live: false, keepPrevious: true };

/** Each kind is asked for by itself, so that code, which takes longest, holds up no name. */
function useFound(search: string): {
  groups: Record<'tasks' | 'tables' | 'code', Found[]>;
  isFetching: boolean;
} {
  const t = useMessages();
  const here = useProject().name;
  const enabled = search !== '';
  const tasks = useApiQuery('GET /task-search', { query: { search, limit: 20 } }, { ...AS_TYPED, enabled });
  const tables = useApiQuery('GET /table-search', { query: { search, limit: 10 } }, { ...AS_TYPED, enabled });
  const settled = useSettled(search);
  const code = useApiQuery(
    'GET /code-search',
    { query: { search: settled, limit: 5 } },
    { live: false, enabled: isSearchableCode(settled) },
  );
  const inCode = (settled === search && code.data?.items) || [];
  const allInCode = paths.codeSearch(here, search);
  const groups = {
    // Fewer beside tables, so that those are in sight.
    tasks: (tasks.data ?? [])
      .slice(0, tables.data?.length ? 6 : undefined)
      .map(({ state, project, name, output }) => ({
        path: (state === 'draft' ? paths.editTask : paths.task)(project, name),
        name,
        notes: [output, project],
      })),
    tables: (tables.data ?? []).map(({ id, project, table, database }, _, all) => ({
      path: paths.table(project, id),
      name: table,
      notes: [all.some((other) => other.table === table && other.id !== id) ? database : null, project],
    })),
    code: [
      ...inCode.map(({ project, file, tasks: [task], lines: [line] }) => ({
        path: task ? paths.task(project, task) : allInCode,
        name: line?.text ?? '',
        notes: [file ?? task],
      })),
      ...(inCode.length > 0 ? [{ path: allInCode, name: t.allInCode, notes: [] }] : []),
    ],
  };
  return {
    groups,
    isFetching: settled !== search || [tasks, tables, code].some(({ isFetching }) => isFetching),
  };
}

/** Jumps to a task by its name or one of its outputs, to a table, or to code, in any project. */
export function SearchBox(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const navigate = useNavigate();
  const box = useRef<RefSelectProps>(null);
  const [search, setSearch] = useState('');
  const { groups, isFetching } = useFound(search);

  useEffect(() => {
    const focus = (event: KeyboardEvent) => {
      if (!isSearchKey(event)) return;
      event.preventDefault();
      box.current?.focus();
    };
    addEventListener('keydown', focus);
    return () => removeEventListener('keydown', focus);
  }, []);

  const options = (['tasks', 'tables', 'code'] as const)
    .filter((kind) => groups[kind].length > 0)
    .map((kind) => ({
      label: t.found[kind],
      options: groups[kind].map(({ path, name, notes }, index) => ({
        // Two matches may lead to one page.
        value: `${path}#${kind}${index}`,
        label: (
          <span className={styles.match}>
            <span className="ellipsis">{name}</span>
            <span className="muted">{notes.filter(Boolean).join(' · ')}</span>
          </span>
        ),
      })),
    }));

  return (
    <Select<string | null>
      ref={box}
      className={styles.search}
      variant="filled"
      aria-label={t.findAnything}
      placeholder={t.search}
      listHeight={420}
      prefix={<SearchOutlined aria-hidden className="muted" />}
      suffixIcon={<kbd>/</kbd>}
      showSearch={{ filterOption: false, searchValue: search, onSearch: setSearch }}
      open={search !== ''}
      value={null}
      options={options}
      notFoundContent={isFetching ? terms.loading : t.nothingFound}
      onChange={(path) => {
        setSearch('');
        box.current?.blur();
        if (path) void navigate(path.split('#')[0]!);
      }}
    />
  );
}
