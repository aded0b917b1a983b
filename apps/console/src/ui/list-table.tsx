import type { UseQueryResult } from '@tanstack/react-query';
import { Table, type TableColumnsType } from 'antd';
import type { ReactNode } from 'react';
import { Loaded } from './loaded';

interface ListTableProps<Row> {
  query: UseQueryResult<Row[]>;
  rowKey: keyof Row;
  columns: TableColumnsType<Row>;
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
          <Table
            {...table}
            size="small"
            dataSource={rows}
            pagination={{ pageSize: 50, hideOnSinglePage: true, showSizeChanger: false }}
          />
        )
      }
    </Loaded>
  );
}
