import { ApiError } from '@daywheel/core/api/client';
import type { TableDetail } from '@daywheel/core/api/tables';
import type { ReactNode } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { ActionButton } from '../../ui/action-button';
import { Loaded } from '../../ui/loaded';
import { PageHeader } from '../../ui/page-header';
import { TaskChecks } from '../checks/task-checks';
import { FreshnessTag } from './freshness-tag';
import { useMessages } from './messages';
import { TableFreshness } from './table-freshness';
import { TableGraph, useTableGraph } from './table-graph';
import { TableTasks } from './table-tasks';
import styles from './tables.module.css';

const CHECKED_TASKS_SHOWN = 10;

/** The address has the table's id, or its name. A name that several tables have leads to the list of them. */
export function TablePage(): ReactNode {
  const params = { project: useProject().name, table: useParams().table ?? '' };
  const query = useApiQuery('GET /projects/:project/tables/:table', { params });
  const graph = useTableGraph();
  if (query.error instanceof ApiError && query.error.code === 'table_ambiguous')
    return <Navigate replace to={paths.tables(params.project, params.table)} />;
  return (
    <Loaded query={query}>
      {(table) => <Overview key={table.id} table={table} graph={<TableGraph id={table.id} {...graph} />} />}
    </Loaded>
  );
}

function Overview({ table, graph }: { table: TableDetail; graph: ReactNode }): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const { project, writers, readers } = table;
  const [task, ...alongWith] = table.backfill;
  // A reader's own checks are about what it writes, unless checks are all that it does.
  const checked = [...writers, ...readers.filter(({ type }) => type === 'checks')].filter(
    ({ id, hasChecks }, at, all) => hasChecks && all.findIndex((other) => other.id === id) === at,
  );
  const backfill = (
    <ActionButton
      type="primary"
      needs="operator"
      refusal={task ? null : t.nothingToBackfill}
      onClick={() => void navigate(paths.newBackfill(project, { task: task!, alongWith, downstream: 'all' }))}
    >
      {t.backfill}
    </ActionButton>
  );
  return (
    <>
      <PageHeader
        title={table.table}
        parent={{ label: t.title, to: paths.tables(project) }}
        tags={<FreshnessTag freshness={table.freshness} />}
        description={table.database}
        actions={backfill}
      />
      <div className={styles.overview}>
        <TableFreshness table={table} />
        <div className={styles.stack}>
          <TableTasks title={t.writers} tasks={writers} total={table.writerCount} />
          <TableTasks title={t.readers} tasks={readers} total={table.readerCount} />
        </div>
      </div>
      {graph}
      {checked.slice(0, CHECKED_TASKS_SHOWN).map((each) => (
        <TaskChecks key={each.id} task={each} title={t.checksOf(each.name)} />
      ))}
    </>
  );
}
