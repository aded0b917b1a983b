import { Button } from 'antd';
import type { ReactNode } from 'react';
import { defineMessages, formatCount } from '../i18n/messages';
import styles from './selection-bar.module.css';

const useMessages = defineMessages({
  en: {
    selected: (count: number) => `${formatCount(count)} selected`,
    selectAll: 'Select all that match',
    allSelected: 'All that match are selected',
    clear: 'Clear selection',
  },
  zh: {
    selected: (count) => `已选 ${formatCount(count)} 个`,
    selectAll: '选择全部筛选结果',
    allSelected: '已选择全部筛选结果',
    clear: '取消选择',
  },
});

/** Some rows by their keys, or all that the filter matches, on whatever page. */
export type Selection<Key> = Key[] | 'all';

interface SelectionBarProps<Key> {
  /** How many rows match, in words. */
  summary: string | undefined;
  total: number;
  selection: Selection<Key>;
  onSelect: (selection: Selection<Key>) => void;
  /** What can be done to the selection. */
  children: ReactNode;
}

export function SelectionBar<Key>(props: SelectionBarProps<Key>): ReactNode {
  const { summary, total, selection, onSelect, children } = props;
  const t = useMessages();
  const all = selection === 'all';
  const selected = all || selection.length > 0;
  return (
    <div className={styles.bar} data-selected={selected}>
      <strong role="status">{summary}</strong>
      {selected && <span>· {all ? t.allSelected : t.selected(selection.length)}</span>}
      {!all && total > selection.length && (
        <Button type="link" size="small" onClick={() => onSelect('all')}>
          {t.selectAll}
        </Button>
      )}
      {selected && (
        <>
          <Button type="link" size="small" onClick={() => onSelect([])}>
            {t.clear}
          </Button>
          <div className={styles.actions}>{children}</div>
        </>
      )}
    </div>
  );
}
