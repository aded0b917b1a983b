import type { TableRow } from '@daywheel/core/api/tables';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { formatCount } from '../../i18n/messages';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { type Columns, DataTable } from '../../ui/data-table';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { SearchInput } from '../../ui/search-input';
import { Nothing, Time } from '../../ui/time';
import { useUrlFilters } from '../../ui/url-filters';
import { FreshnessTag } from './freshness-tag';
import { useMessages } from './messages';

const PAGE_SIZE = 25;

export function TablesPage(): ReactNode {
  const t = useMessages();
  const url = useUrlFilters();
  const navigate = useNavigate();
  const project = useProject().name;
  const search = url.text('search');
  const page = url.number('page') || 1;
  const tables = useApiQuery(
    'GET /projects/:project/tables',
    { params: { project }, query: { search, offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE } },
    { keepPrevious: true },
  );
  const columns: Columns<TableRow> = [
    {
      title: t.table,
      minWidth: 200,
      ellipsis: true,
      render: (_, { id, table }) => (
        <Link to={paths.table(project, id)} title={table}>
          {table}
        </Link>
      ),
    },
    { title: t.freshness, width: 156, render: (_, { freshness }) => <FreshnessTag freshness={freshness} /> },
    { title: t.lastWritten, width: 148, render: (_, { lastWritten }) => <Time short value={lastWritten} /> },
    {
      title: t.writers,
      width: 180,
      ellipsis: true,
      render: (_, { writers, writerCount }) =>
        writerCount === 0 ? <Nothing /> : `${writers.join(', ')}${writerCount > writers.length ? ', …' : ''}`,
    },
    { title: t.readers, width: 84, optional: true, render: (_, { readerCount }) => formatCount(readerCount) },
    {
      title: t.database,
      width: 220,
      optional: true,
      ellipsis: true,
      render: (_, { database }) => database ?? <Nothing />,
    },
  ];
  const actions = (
    <>
      <SearchInput
        label={t.findTable}
        value={search}
        onChange={(text) => url.set({ search: text, page: null })}
      />
      <Button onClick={() => void navigate(paths.codeSearch(project, search))}>{t.codeTitle}</Button>
    </>
  );
  const empty = search ? (
    <EmptyState title={t.noMatch} />
  ) : (
    <EmptyState title={t.noTables} hint={t.noTablesHint} />
  );
  return (
    <>
      <PageHeader title={t.title} actions={actions} />
      <Panel flush>
        <Loaded query={tables}>
          {({ items, total }) =>
            total === 0 ? (
              empty
            ) : (
              <DataTable
                rowKey="id"
                tableLayout="fixed"
                columns={columns}
                dataSource={items}
                pagination={{
                  current: page,
                  pageSize: PAGE_SIZE,
                  total,
                  showSizeChanger: false,
                  showTotal: t.total,
                  onChange: (next) => url.set({ page: next }),
                }}
              />
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}
