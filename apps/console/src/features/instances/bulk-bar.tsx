import type { InstanceFilter } from '@daywheel/core/api/instances';
import type { ReactNode } from 'react';
import { useProject } from '../../app/session';
import { ActionButton } from '../../ui/action-button';
import { type Selection, SelectionBar } from '../../ui/selection-bar';
import { ACTIONS, OPERATION_ICONS } from '../operations/instance-actions';
import { useMessages as useOperationMessages } from '../operations/messages';
import { useOpenOperation } from '../operations/operation-host';
import { useMessages } from './messages';

const ON_HELD = ['resume', 'mark-success', 'drop', 'kill'] as const;

interface BulkBarProps {
  filter: InstanceFilter;
  total: { count: number; capped: boolean } | undefined;
  selection: Selection<number>;
  onSelect: (selection: Selection<number>) => void;
}

export function BulkBar({ filter, total, selection, onSelect }: BulkBarProps): ReactNode {
  const t = useMessages();
  const names = useOperationMessages().instanceOperations;
  const project = useProject().name;
  const open = useOpenOperation();
  const target = selection === 'all' ? { filter } : { ids: selection };
  return (
    <SelectionBar
      summary={total && t.total(total.count, total.capped)}
      total={total?.count ?? 0}
      {...{ selection, onSelect }}
    >
      {(filter.held ? ON_HELD : ACTIONS).map((operation) => (
        <ActionButton
          key={operation}
          size="small"
          needs="operator"
          icon={OPERATION_ICONS[operation]}
          onClick={() => open({ on: 'instances', operation, project, target, onDone: () => onSelect([]) })}
        >
          {names[operation]}
        </ActionButton>
      ))}
    </SelectionBar>
  );
}
