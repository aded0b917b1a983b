import type { InstanceFilter } from '@daywheel/core/api/instances';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useProject } from '../../app/session';
import { ActionButton } from '../../ui/action-button';
import { ACTIONS, OPERATION_ICONS } from '../operations/instance-actions';
import { useMessages as useOperationMessages } from '../operations/messages';
import { useOpenOperation } from '../operations/operation-host';
import styles from './instances.module.css';
import { useMessages } from './messages';

/** Some instances, or all that the filter matches, on whatever page. */
export type Selection = number[] | 'all';

interface BulkBarProps {
  filter: InstanceFilter;
  total: { count: number; capped: boolean } | undefined;
  selection: Selection;
  onSelect: (selection: Selection) => void;
}

export function BulkBar({ filter, total, selection, onSelect }: BulkBarProps): ReactNode {
  const t = useMessages();
  const names = useOperationMessages().instanceOperations;
  const project = useProject().name;
  const open = useOpenOperation();
  const all = selection === 'all';
  const selected = all || selection.length > 0;
  const target = all ? { filter } : { ids: selection };
  const clear = () => onSelect([]);

  return (
    <div className={styles.bulk} data-selected={selected}>
      <strong role="status">{total && t.total(total.count, total.capped)}</strong>
      {selected && <span>· {all ? t.allSelected : t.selected(selection.length)}</span>}
      {!all && total !== undefined && total.count > selection.length && (
        <Button type="link" size="small" onClick={() => onSelect('all')}>
          {t.selectAll}
        </Button>
      )}
      {selected && (
        <>
          <Button type="link" size="small" onClick={clear}>
            {t.clearSelection}
          </Button>
          <div className={styles.bulkActions}>
            {ACTIONS.map((operation) => (
              <ActionButton
                key={operation}
                size="small"
                needs="operator"
                icon={OPERATION_ICONS[operation]}
                onClick={() => open({ on: 'instances', operation, project, target, onDone: clear })}
              >
                {names[operation]}
              </ActionButton>
            ))}
          </div>
        </>
      )}
    </div>
  );
}
