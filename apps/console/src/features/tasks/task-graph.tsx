import type { TaskState } from '@daywheel/core/lifecycle/states';
import { Alert } from 'antd';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { Graph, useCanvas } from '../../graph/graph';
import { useTerms } from '../../i18n/terms';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { useMessages } from './messages';

const COLOURS: Record<TaskState, string> = {
  draft: 'var(--waiting-fill)',
  scheduling: 'var(--succeeded-fill)',
  paused: 'var(--paused-fill)',
  offline: 'var(--skipped-fill)',
};

/** The whole project, or what lies around one task. */
export function TaskGraph({ around, height }: { around?: string; height: number | string }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const navigate = useNavigate();
  const own = useProject().name;
  const [expand, setExpand] = useState<number[]>([]);
  useCanvas();
  const graph = useApiQuery(
    'GET /projects/:project/task-graph',
    { params: { project: own }, query: { around, expand, depth: 1 } },
    { keepPrevious: true },
  );
  return (
    <Loaded query={graph}>
      {({ nodes, edges, truncated }) => {
        if (nodes.length === 0) return <EmptyState title={t.noTasks} hint={t.noTasksHint} />;
        const open = (id: string): void => {
          const task = nodes.find((node) => node.id === Number(id));
          if (task) void navigate(paths.task(task.project, task.name));
        };
        return (
          <>
            {truncated && <Alert banner type="info" title={t.graphTruncated(nodes.length)} />}
            <Graph
              height={height}
              focus={nodes.find(({ project, name }) => project === own && name === around)?.id.toString()}
              nodes={nodes.map(({ id, project, name, state, frequency, type, more }) => ({
                id: String(id),
                title: project === own ? name : `${project}/${name}`,
                detail: [
                  terms.taskState[state],
                  ...(state === 'draft' ? [] : [terms.frequency[frequency ?? 'on_demand']]),
                  terms.type(type),
                ].join(' · '),
                color: COLOURS[state],
                expandable: more && !truncated,
              }))}
              edges={edges.map(({ from, to }) => ({ from: String(from), to: String(to) }))}
              onOpen={open}
              onExpand={(id) => setExpand([...expand, Number(id)])}
            />
          </>
        );
      }}
    </Loaded>
  );
}
