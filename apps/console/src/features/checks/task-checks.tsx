import type { TaskRef } from '@daywheel/core/api/tasks';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { CheckTable } from './check-table';
import { useMessages } from './messages';

/** The latest result of each of a task's checks. */
export function TaskChecks({
  task: { project, name: task },
  title,
}: {
  task: TaskRef;
  title?: string;
}): ReactNode {
  const t = useMessages();
  const latest = useApiQuery('GET /projects/:project/tasks/:task/checks', {
    params: { project, task },
    query: { limit: 1 },
  });
  return (
    <Panel flush title={title ?? t.title}>
      <Loaded query={latest}>
        {(checks) => (
          <CheckTable
            {...{ project, task }}
            results={checks.flatMap(({ name, results }) => results.map((result) => ({ name, ...result })))}
          />
        )}
      </Loaded>
    </Panel>
  );
}
