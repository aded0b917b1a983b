import type { InputOf } from '@daywheel/core/api/client';
import { matchPath } from 'react-router';
import { prefetch } from '../../api/hooks';

export const GRAPH_DEPTHS = ['1', '2', '3', '5', '10'] as const;
export const USUAL_DEPTH = '2';

const LASTS = 1000;

export function graphInput(
  params: { project: string; table: string },
  depth: string,
): InputOf<'GET /projects/:project/tables/:table/graph'> {
  return { params, query: { depth: Number(depth) } };
}

/**
 * Where the console opens on a table's page, asks for what it shows while React is still starting. Each read would
 * otherwise wait until the one before had been drawn.
 */
export async function prefetchTable(pathname: string, search: string): Promise<void> {
  const { project, table } = matchPath('/projects/:project/tables/:table', pathname)?.params ?? {};
  if (!project || !table || search) return;
  const params = { project: decodeURIComponent(project), table: decodeURIComponent(table) };
  void prefetch('GET /projects/:project/tables/:table/graph', graphInput(params, USUAL_DEPTH), LASTS);
  const due = (await prefetch('GET /projects/:project/tables/:table', { params }, LASTS))?.writers[0]?.due;
  if (!due) return;
  void prefetch('GET /instances/:instanceId', { params: { instanceId: due.id } }, LASTS);
  void prefetch('GET /instances/:instanceId/why', { params: { instanceId: due.id } }, LASTS);
}
