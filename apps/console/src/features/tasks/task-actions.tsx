import type { TaskFilter, TaskView } from '@daywheel/core/api/tasks';
import { TASK_OPERATIONS, taskRefusal } from '@daywheel/core/lifecycle/operations';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import type { Selection } from '../../ui/selection';
import { SelectionBar } from '../../ui/selection-bar';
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

interface BulkTaskActionsProps {
  selection: Selection<string>;
  filter: TaskFilter;
  total: number;
}

export function BulkTaskActions({ selection, filter, total }: BulkTaskActionsProps): ReactNode {
  const { taskOperations } = useOperationMessages();
  const project = useProject().name;
  const open = useOpenOperation();
  const target = selection.all ? { filter, except: selection.keys } : { tasks: selection.keys };
  return (
    <SelectionBar summary={useTerms().tasks(total)} {...{ total, selection }}>
      {TASK_OPERATIONS.map((operation) => (
        <ActionButton
          key={operation}
          size="small"
          needs="operator"
          onClick={() => open({ on: 'tasks', operation, project, target, onDone: selection.clear })}
        >
          {taskOperations[operation]}
        </ActionButton>
      ))}
    </SelectionBar>
  );
}
