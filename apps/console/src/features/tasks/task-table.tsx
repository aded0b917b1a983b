import { PlusOutlined } from '@ant-design/icons';
import type { TaskFilter, TaskView } from '@daywheel/core/api/tasks';
import type { TableProps } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import { type Columns, DataTable } from '../../ui/data-table';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { useUrlFilters } from '../../ui/url-filters';
import { useMessages } from './messages';

const PAGE_SIZE = 25;

interface TaskTableProps {
  columns: Columns<TaskView>;
  rowSelection?: (shown: TaskView[]) => TableProps<TaskView>['rowSelection'];
  filter: TaskFilter;
  narrowed: boolean;
  /** Above the table. It shows the total. */
  toolbar?: (total: number) => ReactNode;
}

export const rowKeyOf = ({ name, family, fold }: TaskView): string => (fold ? family! : name);

/** The tasks that pass a filter, a page at a time. Those of one `for_each` share a row, unless one looks for them. */
export function TaskTable({ filter, narrowed, toolbar, columns, rowSelection }: TaskTableProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const url = useUrlFilters();
  const page = url.number('page') || 1;
  const tasks = useApiQuery(
    'GET /projects/:project/tasks',
    {
      params: { project: useProject().name },
      query: {
        ...filter,
        fold: !filter.search && !filter.family,
        offset: (page - 1) * PAGE_SIZE,
        limit: PAGE_SIZE,
      },
    },
    { keepPrevious: true },
  );
  const empty = narrowed ? (
    <EmptyState title={t.noMatch} hint={t.noMatchHint} />
  ) : (
    <EmptyState title={t.noTasks} hint={t.noTasksHint} action={<NewTaskButton />} />
  );
  return (
    <Loaded query={tasks}>
      {({ items, total, rows }) =>
        total === 0 && page === 1 ? (
          empty
        ) : (
          <>
            {toolbar?.(total)}
            <DataTable
              columns={columns}
              rowSelection={rowSelection?.(items)}
              rowKey={rowKeyOf}
              tableLayout="fixed"
              dataSource={items}
              pagination={{
                current: page,
                pageSize: PAGE_SIZE,
                total: rows,
                showSizeChanger: false,
                showTotal: toolbar ? undefined : () => terms.tasks(total),
                hideOnSinglePage: toolbar !== undefined,
                onChange: (next) => url.set({ page: next }),
              }}
            />
          </>
        )
      }
    </Loaded>
  );
}

export function NewTaskButton({ primary }: { primary?: boolean }): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const project = useProject().name;
  return (
    <ActionButton
      needs="developer"
      type={primary ? 'primary' : 'default'}
      icon={<PlusOutlined aria-hidden />}
      onClick={() => void navigate(paths.newTask(project))}
    >
      {t.newTask}
    </ActionButton>
  );
}
