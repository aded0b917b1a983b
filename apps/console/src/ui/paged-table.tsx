import type { Page } from '@daywheel/core/api/fields';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { CursorPager } from './cursor-pager';
import { type Columns, DataTable } from './data-table';
import { Loaded } from './loaded';

interface PagedTableProps<Row> {
  query: UseQueryResult<Page<Row>>;
  cursors: string[];
  onPage: (cursors: string[]) => void;
  columns: Columns<Row>;
  empty: ReactNode;
}

/** A list that the server gives a page at a time. */
export function PagedTable<Row extends { id: number }>(props: PagedTableProps<Row>): ReactNode {
  const { query, cursors, onPage, columns, empty } = props;
  return (
    <Loaded query={query}>
      {({ items, next }) =>
        items.length + cursors.length === 0 ? (
          empty
        ) : (
          <>
            <DataTable
              rowKey="id"
              tableLayout="fixed"
              columns={columns}
              dataSource={items}
              pagination={false}
            />
            <CursorPager cursors={cursors} next={next} onChange={onPage} />
          </>
        )
      }
    </Loaded>
  );
}
