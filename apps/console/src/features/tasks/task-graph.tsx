import type { TaskGraph as TaskGraphData } from '@daywheel/core/api/tasks';
import { familyParts } from '@daywheel/core/definition/family';
import { TASK_STATES, type TaskState } from '@daywheel/core/lifecycle/states';
import { Alert } from 'antd';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { Graph, type GraphNode, useCanvas } from '../../graph/graph';
import { useTerms } from '../../i18n/terms';
import { useTaskStateName } from '../../ui/state-tag';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { useMessages } from './messages';

type Node = TaskGraphData['nodes'][number];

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
  const stateName = useTaskStateName();
  const [expand, setExpand] = useState<number[]>([]);
  const [unfold, setUnfold] = useState<string[]>([]);
  useCanvas();
  const graph = useApiQuery(
    'GET /projects/:project/task-graph',
    { params: { project: own }, query: { around, expand, depth: 1, fold: true, unfold } },
    { keepPrevious: true },
  );
  const taskCard = (
    { id, project, name, state, frequency, type, more }: Node,
    truncated: boolean,
  ): GraphNode => ({
    id: String(id),
    title: project === own ? name : `${project}/${name}`,
    detail: [
      stateName(state, project),
      ...(state === 'draft' ? [] : [terms.frequency[frequency ?? 'on_demand']]),
      terms.type(type),
    ].join(' · '),
    color: COLOURS[state],
    expandable: more && !truncated,
  });
  const familyCard = (id: number, { family, count, states }: NonNullable<Node['fold']>): GraphNode => {
    const state = TASK_STATES.findLast((each) => states[each])!;
    const some = states[state] === count ? '' : ` ${states[state]}`;
    return {
      id: String(id),
      title: familyParts(family).name,
      detail: `${terms.tasks(count)} · ${stateName(state)}${some}`,
      color: COLOURS[state],
      isFolded: true,
      expandable: true,
    };
  };
  return (
    <Loaded query={graph}>
      {({ nodes, edges, truncated }) => {
        if (nodes.length === 0) return <EmptyState title={t.noTasks} hint={t.noTasksHint} />;
        const nodeOf = (id: string): Node => nodes.find((node) => node.id === Number(id))!;
        const open = (id: string): void => {
          const { project, name, fold } = nodeOf(id);
          void navigate(fold ? paths.tasks(project, { family: fold.family }) : paths.task(project, name));
        };
        const showMore = (id: string): void => {
          const { fold } = nodeOf(id);
          if (fold) setUnfold([...unfold, fold.family]);
          else setExpand([...expand, Number(id)]);
        };
        return (
          <>
            {truncated && <Alert banner type="info" title={t.graphTruncated(nodes.length)} />}
            <Graph
              height={height}
              focus={nodes.find(({ project, name }) => project === own && name === around)?.id.toString()}
              nodes={nodes.map((node) =>
                node.fold ? familyCard(node.id, node.fold) : taskCard(node, truncated),
              )}
              edges={edges.map(({ from, to, on }) => ({ from: String(from), to: String(to), on }))}
              onOpen={open}
              onExpand={showMore}
            />
          </>
        );
      }}
    </Loaded>
  );
}
