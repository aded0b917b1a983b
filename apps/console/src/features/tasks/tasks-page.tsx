import type { TaskView } from '@daywheel/core/api/tasks';
import { Segmented } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import type { Columns } from '../../ui/data-table';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { Nothing } from '../../ui/time';
import { useSelection } from '../../ui/selection';
import { useUrlFilters } from '../../ui/url-filters';
import { FamilyLink } from '../../ui/family-name';
import { IfAlike, TaskStates } from './family-cells';
import { useMessages } from './messages';
import { BulkTaskActions, TaskActions } from './task-actions';
import { NextRun, RecentStrip, TaskName, TaskSchedule } from './task-cells';
import { TaskFilters, useTaskFilter } from './task-filters';
import { TaskGraph } from './task-graph';
import { NewTaskButton, rowKeyOf, TaskTable } from './task-table';

const VIEWS = ['list', 'graph'] as const;

export function TasksPage(): ReactNode {
  const t = useMessages();
  const url = useUrlFilters();
  const view = url.oneOf('view', VIEWS) ?? 'list';
  const actions = (
    <>
      <Segmented
        aria-label={t.view}
        value={view}
        options={VIEWS.map((value) => ({ value, label: t.views[value] }))}
        onChange={(next) => url.set({ view: next })}
      />
      <NewTaskButton primary />
    </>
  );
  return (
    <>
      <PageHeader title={t.title} actions={actions} />
      {view === 'list' && <TaskFilters />}
      <Panel flush>{view === 'list' ? <TaskList /> : <TaskGraph height="calc(100vh - 190px)" />}</Panel>
    </>
  );
}

function TaskList(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const { filter, narrowed } = useTaskFilter(['scheduling', 'paused']);
  const params = { project: useProject().name };
  const selection = useSelection({ params, filter }, (tasks: string[]) =>
    api.read('POST /projects/:project/task-matches', { params, body: { filter, tasks } }),
  );
  const columns: Columns<TaskView> = [
    {
      title: terms.field.task,
      minWidth: 180,
      ellipsis: true,
      render: (_, task) => <TaskName task={task} to={paths.task(task.project, task.name)} />,
    },
    { title: terms.field.state, width: 124, render: (_, task) => <TaskStates task={task} /> },
    {
      title: t.schedule,
      width: 180,
      optional: true,
      ellipsis: true,
      render: (_, task) => (
        <IfAlike task={task} in="schedule">
          <TaskSchedule task={task} />
        </IfAlike>
      ),
    },
    {
      title: t.nextRun,
      width: 132,
      render: (_, task) => (
        <IfAlike task={task} in="schedule">
          <NextRun task={task} />
        </IfAlike>
      ),
    },
    { title: t.recent, width: 150, optional: true, render: (_, task) => <RecentStrip task={task} /> },
    {
      title: terms.field.owner,
      width: 104,
      optional: true,
      ellipsis: true,
      render: (_, task) => (
        <IfAlike task={task} in="owner">
          {task.owner ?? <Nothing />}
        </IfAlike>
      ),
    },
    {
      title: terms.field.actions,
      width: 196,
      ellipsis: { showTitle: false },
      render: (_, task) =>
        task.fold ? (
          <FamilyLink family={task.family!}>{t.showTasks}</FamilyLink>
        ) : (
          <TaskActions task={task} inRow />
        ),
    },
  ];
  return (
    <TaskTable
      {...{ filter, narrowed, columns }}
      rowSelection={(shown) => ({
        ...selection.ofPage(shown.map(rowKeyOf)),
        getCheckboxProps: (task) => ({
          'aria-label': t.select(rowKeyOf(task)),
          disabled: task.fold !== undefined,
        }),
      })}
      toolbar={(total) => <BulkTaskActions {...{ selection, filter, total }} />}
    />
  );
}
