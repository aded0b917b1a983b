import type { TableRef } from '@daywheel/core/api/tables';
import type { TaskRef } from '@daywheel/core/api/tasks';
import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { Panel } from '../../ui/panel';
import { useMessages } from './messages';
import styles from './tables.module.css';

/** What a task reads and writes, or why that is not known. It shows nothing for a task that names no table. */
export function TaskTables({ task: { project, name: task } }: { task: TaskRef }): ReactNode {
  const t = useMessages();
  const { data } = useApiQuery('GET /projects/:project/tasks/:task/tables', { params: { project, task } });
  if (!data || (data.reads.length + data.writes.length === 0 && !data.unknown)) return null;
  const list = (label: string, tables: TableRef[]): ReactNode =>
    tables.length > 0 && (
      <ul className={styles.list} aria-label={label}>
        <li className="muted" aria-hidden>
          {label}
        </li>
        {tables.map(({ id, table, database }) => (
          <li key={id}>
            <Link to={paths.table(project, id)} title={database ?? undefined}>
              {table}
            </Link>
          </li>
        ))}
      </ul>
    );
  return (
    <Panel title={t.title}>
      <div className={styles.stack}>
        {data.unknown && <Alert type="warning" showIcon title={t.unknown} description={data.unknown} />}
        {list(t.writes, data.writes)}
        {list(t.reads, data.reads)}
        {data.truncated && <span className="muted">…</span>}
      </div>
    </Panel>
  );
}
