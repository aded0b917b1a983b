// oxlint-disable-next-line no-restricted-imports
import { Table, type TableColumnType, type TableProps } from 'antd';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useTerms } from '../i18n/terms';
import styles from './data-table.module.css';
import { fitColumns, leastWidthOf, roomFor, type SizedColumn } from './fit-columns';

export type Columns<Row> = (TableColumnType<Row> & SizedColumn)[];

export interface DataTableProps<Row> extends Omit<TableProps<Row>, 'columns' | 'scroll' | 'size'> {
  columns: Columns<Row>;
}

const SELECTION_WIDTH = 44;

/** A table that fits any width: it first leaves out optional columns, and then shows each row as a card. */
export function DataTable<Row extends object>({
  columns,
  rowSelection,
  ...table
}: DataTableProps<Row>): ReactNode {
  const { actions } = useTerms().field;
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(Infinity);
  useLayoutEffect(() => {
    const element = frame.current!;
    // A table in a hidden tab has no width.
    const measure = (): void => setWidth(element.clientWidth || Infinity);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  // Text that cannot wrap, such as a time with its zone, may need more than its column declares.
  const [squeezed, setSqueezed] = useState<{ width: number; room: number }>();
  const room = squeezed?.width === width ? squeezed.room : width - (rowSelection ? SELECTION_WIDTH : 0);
  const fitting = fitColumns(columns, room);
  useLayoutEffect(() => {
    const { clientWidth, scrollWidth } = frame.current!;
    if (fitting && clientWidth === width && scrollWidth > width + 1)
      setSqueezed({ width, room: roomFor(fitting) - 1 });
  }, [fitting, width, table.dataSource]);

  const shown = (fitting ?? columns).map((column, index) => {
    const { title } = column;
    const label = index > 0 && typeof title === 'string' && title !== actions ? title : undefined;
    return {
      // Without a key of its own, a cell would lose its open dialog when a column before it is left out.
      key: columns.indexOf(column),
      minWidth: leastWidthOf(column),
      ...column,
      onCell: () => ({ className: index === 0 ? styles.lead : undefined, 'data-label': label }),
    };
  });
  return (
    <div ref={frame} className={styles.frame} data-cards={!fitting}>
      <Table
        {...table}
        size="small"
        columns={shown}
        rowSelection={rowSelection && { columnWidth: SELECTION_WIDTH, ...rowSelection }}
      />
    </div>
  );
}
