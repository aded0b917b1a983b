import type { Page } from '@daywheel/core/api/fields';
import type { UseQueryResult } from '@tanstack/react-query';
import { Table, type TableColumnsType } from 'antd';
import type { ReactNode } from 'react';
import { CursorPager } from './cursor-pager';
import { Loaded } from './loaded';

interface PagedTableProps<Row> {
  query: UseQueryResult<Page<Row>>;
  cursors: string[];
  onPage: (cursors: string[]) => void;
  columns: TableColumnsType<Row>;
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
            <Table
              size="small"
              rowKey="id"
              tableLayout="fixed"
              scroll={{ x: 960 }}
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
