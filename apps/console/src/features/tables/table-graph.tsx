import type { TableGraph as TableGraphData } from '@daywheel/core/api/tables';
import type { UseQueryResult } from '@tanstack/react-query';
import { Alert, Flex, Segmented } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { Graph, type GraphNode, useCanvas } from '../../graph/graph';
import { useTerms } from '../../i18n/terms';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useQualifiedName } from '../../ui/instance-link';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { useUrlFilters } from '../../ui/url-filters';
import { TONES, useFreshnessText } from './freshness-tag';
import { useMessages } from './messages';
import { GRAPH_DEPTHS, graphInput, USUAL_DEPTH } from './table-reads';

/** The graph around the table in the address. The page asks for it at once, so that it does not wait for the table. */
export function useTableGraph(): { depth: string; graph: UseQueryResult<TableGraphData> } {
  const depth = useUrlFilters().oneOf('depth', GRAPH_DEPTHS) ?? USUAL_DEPTH;
  const params = { project: useProject().name, table: useParams().table ?? '' };
  useCanvas();
  const graph = useApiQuery('GET /projects/:project/tables/:table/graph', graphInput(params, depth), {
    keepPrevious: true,
  });
  return { depth, graph };
}

/** The tables above and below one, each in the colour of its freshness. */
export function TableGraph({
  id,
  depth,
  graph,
}: { id: string } & ReturnType<typeof useTableGraph>): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const navigate = useNavigate();
  const url = useUrlFilters();
  const nameOf = useQualifiedName();
  const freshnessText = useFreshnessText();
  const levels = (
    <Flex align="center" gap={8}>
      <span className="muted">{t.levels}</span>
      <Segmented
        size="small"
        aria-label={t.levels}
        value={depth}
        options={[...GRAPH_DEPTHS]}
        onChange={(next) => url.set({ depth: next })}
      />
    </Flex>
  );
  return (
    <Panel flush title={t.lineage} extra={levels}>
      <Loaded query={graph}>
        {({ tables, tasks, edges, truncated }) => {
          const nodes: (GraphNode & { path?: string })[] = [
            ...tables.map((table) => ({
              id: table.id,
              title: table.table,
              detail: [freshnessText(table.freshness), table.writers.join(', ')].filter(Boolean).join(' · '),
              color: `var(--${TONES[table.freshness]}-fill)`,
              path: paths.table(table.project, table.id),
            })),
            ...tasks.map((task) => ({
              id: String(task.id),
              title: nameOf({ project: task.project, task: task.name }),
              detail: `${t.task} · ${terms.type(task.type)}`,
              color: 'var(--ant-color-border)',
              path: task.isOpen ? paths.task(task.project, task.name) : undefined,
            })),
          ];
          const open = (opened: string): void => {
            const path = nodes.find((node) => node.id === opened)?.path;
            if (path && opened !== id) void navigate(path);
          };
          return (
            <>
              {truncated && <Alert banner type="info" title={t.graphTruncated} />}
              <Graph
                height={nodes.length > 12 ? 480 : 300}
                focus={id}
                nodes={nodes}
                edges={edges}
                onOpen={open}
              />
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
