import type { Run, TaskDetail } from '@daywheel/core/api/tasks';
import { lazy, type ReactNode, Suspense } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useTerms } from '../../i18n/terms';
import { type Columns, DataTable } from '../../ui/data-table';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { StateTag } from '../../ui/state-tag';
import { Duration, Time } from '../../ui/time';
import { useMessages } from './messages';

const DurationChart = lazy(() => import('./duration-chart'));

export function TaskRuns({ task: { project, name: task, timezone } }: { task: TaskDetail }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const runs = useApiQuery('GET /projects/:project/tasks/:task/runs', {
    params: { project, task },
    query: { limit: 60 },
  });
  const columns: Columns<Run> = [
    {
      title: terms.field.planTime,
      minWidth: 160,
      render: (_, { id, planTime }) => (
        <Link to={paths.instance(project, id)}>
          <Time value={planTime} zone={timezone} />
        </Link>
      ),
    },
    { title: terms.field.state, render: (_, { state, reason }) => <StateTag {...{ state, reason }} /> },
    { title: terms.field.kind, optional: true, render: (_, { kind }) => terms.kind[kind] },
    {
      title: terms.field.started,
      render: (_, run) => <Time short seconds value={run.startedAt} zone={timezone} />,
    },
    { title: terms.field.duration, render: (_, run) => <Duration from={run.startedAt} to={run.endedAt} /> },
  ];
  return (
    <Panel flush title={t.runs} extra={<Link to={paths.instances(project, { task })}>{t.allInstances}</Link>}>
      <Loaded query={runs}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState title={t.noRuns} hint={t.noRunsHint} />
          ) : (
            <>
              {items.some(({ startedAt, endedAt }) => startedAt && endedAt) && (
                <div style={{ height: 196, padding: '16px 16px 0 0' }}>
                  <Suspense>
                    <DurationChart runs={items} />
                  </Suspense>
                </div>
              )}
              <DataTable
                rowKey="id"
                columns={columns}
                dataSource={items.toReversed()}
                pagination={{ pageSize: 8, hideOnSinglePage: true, showSizeChanger: false }}
              />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
