import type { InstanceFilter } from '@daywheel/core/api/instances';
import type { ReactNode } from 'react';
import { useProject } from '../../session';
import { ActionButton } from '../../ui/action-button';
import type { Selection } from '../../ui/selection';
import { SelectionBar } from '../../ui/selection-bar';
import { ACTIONS } from '../operations/instance-actions';
import { useMessages as useOperationMessages } from '../operations/messages';
import { useOpenOperation } from '../operations/operation-host';
import { useMessages } from './messages';

const ON_OTHERS = [...ACTIONS, 'waive', 'probe', 'waive-wait'] as const;
const ON_HELD = ['resume', 'mark-success', 'drop', 'kill'] as const;

interface BulkBarProps {
  filter: InstanceFilter;
  total: { count: number; capped: boolean } | undefined;
  selection: Selection<number>;
}

export function BulkBar({ filter, total, selection }: BulkBarProps): ReactNode {
  const t = useMessages();
  const names = useOperationMessages().instanceOperations;
  const project = useProject().name;
  const open = useOpenOperation();
  const target = selection.all ? { filter, except: selection.keys } : { ids: selection.keys };
  return (
    <SelectionBar
      summary={total && t.total(total.count, total.capped)}
      total={total?.count ?? 0}
      selection={selection}
    >
      {(filter.held ? ON_HELD : ON_OTHERS).map((operation) => (
        <ActionButton
          key={operation}
          size="small"
          needs="operator"
          onClick={() => open({ on: 'instances', operation, project, target, onDone: selection.clear })}
        >
          {names[operation]}
        </ActionButton>
      ))}
    </SelectionBar>
  );
}
