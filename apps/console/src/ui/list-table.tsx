import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Columns, DataTable } from './data-table';
import { Loaded } from './loaded';

interface ListTableProps<Row> {
  query: UseQueryResult<Row[]>;
  rowKey: keyof Row;
  columns: Columns<Row>;
  empty?: ReactNode;
}

/** A list that the server gives whole. */
export function ListTable<Row extends object>({ query, empty, ...table }: ListTableProps<Row>): ReactNode {
  return (
    <Loaded query={query}>
      {(rows) =>
        rows.length === 0 && empty ? (
          empty
        ) : (
          <DataTable
            {...table}
            dataSource={rows}
            pagination={{ pageSize: 50, hideOnSinglePage: true, showSizeChanger: false }}
          />
        )
      }
    </Loaded>
  );
}
