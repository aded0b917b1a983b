import type { InstanceFilter } from '@daywheel/core/api/instances';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { CursorPager } from '../../ui/cursor-pager';
import { DataTable } from '../../ui/data-table';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { useUrlFilters } from '../../ui/url-filters';
import { useSelection } from '../../ui/selection';
import { BulkBar } from './bulk-bar';
import { useInstanceColumns } from './instance-columns';
import styles from './instances.module.css';
import { useMessages } from './messages';

const PAGE_SIZE = 50;

interface Place {
  /** The filter and order for which the other fields are valid. */
  list: string;
  /** Where each page after the first began. */
  cursors: string[];
}

export function InstanceList({ filter }: { filter: InstanceFilter }): ReactNode {
  const t = useMessages();
  const url = useUrlFilters();
  const project = useProject();
  const params = { project: project.name };
  const oneDay = filter.from !== undefined && filter.from === filter.to;
  const order = url.oneOf('order', ['oldest', 'newest']) ?? (oneDay ? 'oldest' : 'newest');

  const start: Place = { list: JSON.stringify([filter, order]), cursors: [] };
  const [place, setPlace] = useState(start);
  if (place.list !== start.list) setPlace(start);
  const { cursors } = place;
  const selection = useSelection({ params, filter }, (ids: number[]) =>
    api.read('POST /projects/:project/instance-matches', { params, body: { filter, ids } }),
  );

  const page = useApiQuery(
    'GET /projects/:project/instances',
    {
      params,
      query: {
        ...filter,
        fold: !filter.search && !filter.family,
        order,
        after: cursors.at(-1),
        limit: PAGE_SIZE,
      },
    },
    { keepPrevious: true },
  );
  const columns = useInstanceColumns(order, page.data?.items);
  const total = useApiQuery('GET /projects/:project/instances/count', { params, query: filter }).data;

  return (
    <Panel flush>
      <BulkBar filter={filter} total={total} selection={selection} />
      <Loaded query={page}>
        {({ items, next }) => (
          <>
            <DataTable
              className={styles.table}
              rowKey="id"
              columns={columns}
              dataSource={items}
              pagination={false}
              locale={{
                emptyText: <EmptyState title={t.noneFound} hint={t.noneFoundHint(project.generateAt)} />,
              }}
              onChange={() => url.set({ order: order === 'oldest' ? 'newest' : 'oldest' })}
              rowSelection={{
                ...selection.ofPage(items.map(({ id }) => id)),
                getCheckboxProps: ({ task, id, fold }) => ({
                  'aria-label': fold?.family ?? t.select(task, id),
                  disabled: fold !== undefined,
                }),
              }}
            />
            <CursorPager
              cursors={cursors}
              next={next}
              onChange={(moved) => setPlace({ ...place, cursors: moved })}
            />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
