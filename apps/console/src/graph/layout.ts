import dagre from '@dagrejs/dagre';

export const NODE_WIDTH = 216;
export const NODE_HEIGHT = 56;
const COLUMN_GAP = 72;
const ROW_GAP = 16;
/** Dagre draws the clearer picture, but its time grows so fast that 1,000 nodes take many seconds. */
const DAGRE_MAX_NODES_AND_EDGES = 200;

export type Link = [upstream: string, downstream: string];
type Positions = Map<string, { x: number; y: number }>;

/** The top left corner of each node. Nodes without any link are set in a block below the rest. */
export function layOut(ids: string[], links: Link[]): Positions {
  const linked = new Set(links.flat());
  const arrange = linked.size + links.length <= DAGRE_MAX_NODES_AND_EDGES ? byDagre : inColumns;
  const positions = arrange(
    ids.filter((id) => linked.has(id)),
    links,
  );
  const top = Math.max(0, ...[...positions.values()].map(({ y }) => y + 2 * NODE_HEIGHT));
  const loose = ids.filter((id) => !linked.has(id));
  const perRow = Math.max(4, Math.ceil(Math.sqrt(loose.length / 2)));
  loose.forEach((id, index) =>
    positions.set(id, cell(index % perRow, Math.floor(index / perRow) + top / (NODE_HEIGHT + ROW_GAP))),
  );
  return positions;
}

function cell(column: number, row: number): { x: number; y: number } {
  return { x: column * (NODE_WIDTH + COLUMN_GAP), y: row * (NODE_HEIGHT + ROW_GAP) };
}

function byDagre(ids: string[], links: Link[]): Positions {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: 'LR', ranksep: COLUMN_GAP, nodesep: ROW_GAP });
  const boxes = new Map(ids.map((id) => [id, { width: NODE_WIDTH, height: NODE_HEIGHT, x: 0, y: 0 }]));
  for (const [id, box] of boxes) graph.setNode(id, box);
  for (const [upstream, downstream] of links) graph.setEdge(upstream, downstream, {});
  dagre.layout(graph);
  return new Map([...boxes].map(([id, { x, y }]) => [id, { x: x - NODE_WIDTH / 2, y: y - NODE_HEIGHT / 2 }]));
}

/** One column for each depth, with its nodes in the order of the average height of its upstreams. */
function inColumns(ids: string[], links: Link[]): Positions {
  const upstreams = neighbours(
    ids,
    links.map(([upstream, downstream]) => [downstream, upstream]),
  );
  const positions: Positions = new Map();
  const pull = (id: string): number => {
    const heights = (upstreams.get(id) ?? []).map((upstream) => positions.get(upstream)?.y ?? 0);
    return heights.reduce((sum, y) => sum + y, 0) / (heights.length || 1);
  };
  byDepth(ids, links).forEach((column, depth) => {
    const sorted = column.map((id) => ({ id, y: pull(id) })).sort((a, b) => a.y - b.y);
    sorted.forEach(({ id }, row) => positions.set(id, cell(depth, row)));
  });
  return positions;
}

function neighbours(ids: string[], links: Link[]): Map<string, string[]> {
  const lists = new Map(ids.map((id) => [id, [] as string[]]));
  for (const [from, to] of links) lists.get(from)?.push(to);
  return lists;
}

/** Folded instances can form a loop; whatever is in or behind one goes into a last column. */
function byDepth(ids: string[], links: Link[]): string[][] {
  const downstreams = neighbours(ids, links);
  const unplaced = new Map<string, number>();
  for (const [, downstream] of links) unplaced.set(downstream, (unplaced.get(downstream) ?? 0) + 1);
  const isReleased = (id: string): boolean => {
    const left = (unplaced.get(id) ?? 0) - 1;
    unplaced.set(id, left);
    return left === 0;
  };
  const columns: string[][] = [];
  let column = ids.filter((id) => !unplaced.has(id));
  while (column.length > 0) {
    columns.push(column);
    column = column.flatMap((id) => downstreams.get(id) ?? []).filter(isReleased);
  }
  return [...columns, ids.filter((id) => unplaced.get(id))];
}
