import { Button } from 'antd';
import type { ReactNode } from 'react';
import { defineMessages, formatCount } from '../i18n/messages';
import type { Selection } from './selection';
import styles from './selection-bar.module.css';

const useMessages = defineMessages({
  en: {
    selected: (count: number) => `${formatCount(count)} selected`,
    selectAll: 'Select all that match',
    allSelected: 'All that match are selected',
    allBut: (count: number) => `All but ${formatCount(count)} are selected`,
    clear: 'Clear selection',
  },
  zh: {
    selected: (count) => `已选 ${formatCount(count)} 个`,
    selectAll: '选择全部筛选结果',
    allSelected: '已选择全部筛选结果',
    allBut: (count) => `已选择全部筛选结果，除去 ${formatCount(count)} 个`,
    clear: '取消选择',
  },
});

interface SelectionBarProps<Key> {
  /** How many rows match, in words. */
  summary: string | undefined;
  total: number;
  selection: Selection<Key>;
  /** What can be done to the selection. */
  children: ReactNode;
}

export function SelectionBar<Key>(props: SelectionBarProps<Key>): ReactNode {
  const { summary, total, selection, children } = props;
  const t = useMessages();
  const { all, listed } = selection;
  const selected = all ? total > listed : listed > 0;
  const allText = listed > 0 ? t.allBut(listed) : t.allSelected;
  return (
    <div className={styles.bar} data-selected={selected}>
      <strong role="status">{summary}</strong>
      {selected && <span>· {all ? allText : t.selected(listed)}</span>}
      {(all ? listed > 0 : total > listed) && (
        <Button type="link" size="small" onClick={selection.selectAll}>
          {t.selectAll}
        </Button>
      )}
      {selected && (
        <>
          <Button type="link" size="small" onClick={selection.clear}>
            {t.clear}
          </Button>
          <div className={styles.actions}>{children}</div>
        </>
      )}
    </div>
  );
}
