import type { TaskFilter, TaskView } from '@daywheel/core/api/tasks';
import { TASK_OPERATIONS, taskRefusal } from '@daywheel/core/lifecycle/operations';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { paths } from '../../app/paths';
import { useProject } from '../../app/session';
import { ActionButton } from '../../ui/action-button';
import styles from '../instances/instances.module.css';
import { useMessages as useInstanceMessages } from '../instances/messages';
import { useMessages as useOperationMessages } from '../operations/messages';
import { useOpenOperation } from '../operations/operation-host';
import { useMessages } from './messages';

const IN_ROW = { size: 'small', type: 'link' } as const;

export function TaskActions({ task, inRow }: { task: TaskView; inRow?: boolean }): ReactNode {
  const t = useMessages();
  const { taskOperations, refusals } = useOperationMessages();
  const navigate = useNavigate();
  const open = useOpenOperation();
  const { project, name } = task;
  const look = inRow && IN_ROW;
  const operationButton = (operation: 'pause' | 'start' | 'offline'): ReactNode => {
    const refusal = taskRefusal(operation, task);
    return (
      <ActionButton
        {...look}
        needs="operator"
        refusal={refusal && refusals[refusal]}
        onClick={() => open({ on: 'tasks', operation, project, target: { tasks: [name] } })}
      >
        {inRow && operation === 'offline' ? t.offline : taskOperations[operation]}
      </ActionButton>
    );
  };
  return (
    <>
      {operationButton(task.state === 'paused' ? 'start' : 'pause')}
      <ActionButton
        {...look}
        needs="operator"
        refusal={task.version === null ? t.neverPublished : null}
        onClick={() => void navigate(paths.newBackfill(project, { task: name }))}
      >
        {t.backfill}
      </ActionButton>
      {operationButton('offline')}
    </>
  );
}

/** Some tasks by name, or all that the filter matches. */
export type Selection = string[] | 'all';

interface BulkTaskActionsProps {
  selected: Selection;
  filter: TaskFilter;
  total: number;
  onSelect: (selection: Selection) => void;
}

export function BulkTaskActions({ selected, filter, total, onSelect }: BulkTaskActionsProps): ReactNode {
  const t = useMessages();
  const words = useInstanceMessages();
  const { taskOperations } = useOperationMessages();
  const project = useProject().name;
  const open = useOpenOperation();
  const all = selected === 'all';
  const chosen = all || selected.length > 0;
  const clear = (): void => onSelect([]);
  const target = all ? { filter } : { tasks: selected };
  return (
    <div className={styles.bulk} data-selected={chosen}>
      <strong>{t.count(total)}</strong>
      {chosen && <span>· {all ? words.allSelected : words.selected(selected.length)}</span>}
      {!all && total > selected.length && (
        <Button {...IN_ROW} onClick={() => onSelect('all')}>
          {words.selectAll}
        </Button>
      )}
      {chosen && (
        <>
          <Button {...IN_ROW} onClick={clear}>
            {words.clearSelection}
          </Button>
          <div className={styles.bulkActions}>
            {TASK_OPERATIONS.map((operation) => (
              <ActionButton
                key={operation}
                size="small"
                needs="operator"
                onClick={() => open({ on: 'tasks', operation, project, target, onDone: clear })}
              >
                {taskOperations[operation]}
              </ActionButton>
            ))}
          </div>
        </>
      )}
    </div>
  );
}
