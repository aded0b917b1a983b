import type { TaskDetail } from '@daywheel/core/api/tasks';
import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { paths } from '../../paths';
import { ActionButton } from '../../ui/action-button';
import { DialogButton } from '../../ui/dialog-button';
import { Loaded } from '../../ui/loaded';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { TaskStateTag } from '../../ui/state-tag';
import { TaskChecks } from '../checks/task-checks';
import { useMessages as useOperationMessages } from '../operations/messages';
import { useOpenOperation } from '../operations/operation-host';
import { useMessages as useRenamingMessages } from '../renaming/messages';
import { RenameTaskDialog } from '../renaming/rename-task-dialog';
import { TaskTables } from '../tables/task-tables';
import { useMessages } from './messages';
import { RunDialog } from './run-dialog';
import { TaskActions } from './task-actions';
import { TaskFacts, TaskHistory } from './task-facts';
import { TaskGraph } from './task-graph';
import { useTaskInAddress } from './task-in-address';
import { TaskRuns } from './task-runs';
import styles from './tasks.module.css';

export function TaskPage(): ReactNode {
  return <Loaded query={useTaskInAddress()}>{(task) => <Overview key={task.id} task={task} />}</Loaded>;
}

function Overview({ task }: { task: TaskDetail }): ReactNode {
  const t = useMessages();
  const navigate = useNavigate();
  const open = useOpenOperation();
  const { signal } = useOperationMessages();
  const { rename } = useRenamingMessages();
  const { project, name, timezone } = task;
  const openInstance = (id: number): void => void navigate(paths.instance(task.project, id));
  const actions = (
    <>
      <TaskActions task={task} />
      <DialogButton needs="developer" dialog={(close) => <RenameTaskDialog task={task} onClose={close} />}>
        {rename}
      </DialogButton>
      {task.definition?.external ? (
        <ActionButton needs="operator" onClick={() => open({ on: 'signal', project, task: name, timezone })}>
          {signal}
        </ActionButton>
      ) : (
        <DialogButton
          needs="operator"
          refusal={task.version === null ? t.neverPublished : null}
          dialog={(close) => (
            <RunDialog task={task} params={task.definition?.params} onStart={openInstance} onClose={close} />
          )}
        >
          {t.runNow}
        </DialogButton>
      )}
      <Button type="primary" onClick={() => void navigate(paths.editTask(task.project, task.name))}>
        {t.configure}
      </Button>
    </>
  );
  return (
    <>
      <PageHeader
        title={task.name}
        parent={{ label: t.title, to: paths.tasks(task.project) }}
        tags={<TaskStateTag state={task.state} />}
        description={task.description}
        actions={actions}
      />
      {task.generationError && (
        <Alert type="error" showIcon title={t.notGenerated} description={task.generationError} />
      )}
      <div className={styles.overview}>
        <div>
          <TaskRuns task={task} />
          {Boolean(task.definition?.checks?.length) && <TaskChecks task={task} />}
          {task.upstreams.length + task.downstreamCount > 0 && (
            <Panel flush title={t.dependencies}>
              <TaskGraph around={task.name} height={320} />
            </Panel>
          )}
        </div>
        <div>
          <TaskFacts task={task} />
          <TaskTables task={task} />
          <TaskHistory task={task} />
        </div>
      </div>
    </>
  );
}
