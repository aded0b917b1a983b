import { addToGroup, groupsByKey } from '../../group-by';
import { upstreamsFirst } from '../../schedule/follow';

/** A dependency that may be left out. */
export interface LooseEdge {
  from: number;
  to: number;
  /** Of the edges of a cycle that close equally many, the one with the most is left out. */
  doubt: number;
  /** The opposite edge, if there is one, would do as well. */
  isReversible?: boolean;
}

/** So many of the edges that were left out are tried again. Each try may walk the whole graph. */
const SECOND_LOOKS = 200;

interface Step<Edge> {
  node: number;
  /** The loose edge that led here, if it was one. */
  via: Edge | undefined;
  rest: Iterator<number | Edge>;
}

/**
 * The loose edges to leave out, so that no cycle has one. The result depends only on the order of `loose`. A cycle of
 * fixed edges alone is left as it is.
 */
export function breakCycles<Edge extends LooseEdge>(fixed: Map<number, number[]>, loose: Edge[]): Set<Edge> {
  const looseFrom = new Map<number, Edge[]>();
  for (const edge of loose) addToGroup(looseFrom, edge.from, edge);
  const dropped = new Set<Edge>();
  function* edgesOf(node: number): Generator<number | Edge> {
    yield* fixed.get(node) ?? [];
    for (const edge of looseFrom.get(node) ?? []) if (!dropped.has(edge)) yield edge;
  }

  // One edge that leads back from a warehouse's end closes many cycles, and is soon the one that was seen most.
  const cyclesSeen = new Map<Edge, number>();
  const weakestOf = (edges: Edge[]): Edge | undefined => {
    for (const edge of edges) cyclesSeen.set(edge, (cyclesSeen.get(edge) ?? 0) + 1);
    const excess = (a: Edge, b: Edge): number => cyclesSeen.get(a)! - cyclesSeen.get(b)! || a.doubt - b.doubt;
    return edges.reduce<Edge | undefined>((a, b) => (a && excess(a, b) > 0 ? a : b), undefined);
  };

  const cleared = new Set<number>();
  const depthOf = new Map<number, number>();
  const path: Step<Edge>[] = [];
  const enter = (node: number, via?: Edge): void => {
    depthOf.set(node, path.length);
    path.push({ node, via, rest: edgesOf(node) });
  };
  for (const root of looseFrom.keys()) {
    if (!cleared.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.rest.next();
      if (next.done) {
        depthOf.delete(path.pop()!.node);
        cleared.add(top.node);
        continue;
      }
      const [node, via] = typeof next.value === 'number' ? [next.value] : [next.value.to, next.value];
      const depth = depthOf.get(node);
      if (depth === undefined) {
        if (!cleared.has(node)) enter(node, via);
        continue;
      }
      const weakest = weakestOf([...path.slice(depth + 1), { via }].flatMap((step) => step.via ?? []));
      if (!weakest) continue;
      dropped.add(weakest);
      for (const step of path.splice(depthOf.get(weakest.from)! + 1)) depthOf.delete(step.node);
    }
  }

  // An edge is not at fault if its cycles were broken later by another.
  const nodesAbove = (node: number): number[] =>
    Array.from(edgesOf(node), (edge) => (typeof edge === 'number' ? edge : edge.to));
  for (const edge of [...dropped].slice(0, SECOND_LOOKS))
    if (notAbove(nodesAbove, edge.to, [edge.from]).length > 0) dropped.delete(edge);
  return dropped;
}

/**
 * Of two reversible edges between the same nodes, the one that leads to the lower node. A table that all tasks share
 * gives such a pair for every two of them, and looking for each one's cycle would take the cube of their number.
 */
function needlessOpposites<Edge extends LooseEdge>(fixed: Map<number, number[]>, loose: Edge[]): Edge[] {
  const reversible = loose.filter(({ isReversible }) => isReversible);
  if (reversible.length === 0) return [];
  const doubts = new Map(reversible.map(({ from, to, doubt }) => [`${from} ${to}`, doubt]));
  const depths = new Map<number, number>();
  const depthOf = (node: number): number => depths.get(node) ?? 0;
  for (const node of upstreamsFirst([...fixed.keys()], (one) => fixed.get(one)!))
    depths.set(
      node,
      fixed.get(node)!.reduce((most, above) => Math.max(most, depthOf(above) + 1), 0),
    );
  return reversible.filter(({ from, to, doubt }) => {
    const opposite = doubts.get(`${to} ${from}`);
    return opposite !== undefined && (depthOf(to) - depthOf(from) || doubt - opposite) > 0;
  });
}

/** Like `breakCycles`, but no edge is left out for one of a later rank. */
export function breakCyclesByRank<Edge extends LooseEdge>(
  fixed: Map<number, number[]>,
  ranks: Edge[][],
): Set<Edge> {
  const kept = new Map(fixed);
  const dropped = new Set<Edge>();
  for (const rank of ranks) {
    for (const edge of needlessOpposites(kept, rank)) dropped.add(edge);
    const rest = rank.filter((edge) => !dropped.has(edge));
    for (const edge of breakCycles(kept, rest)) dropped.add(edge);
    for (const [from, edges] of groupsByKey(rank, (edge) => edge.from))
      kept.set(from, [
        ...(kept.get(from) ?? []),
        ...edges.flatMap((edge) => (dropped.has(edge) ? [] : edge.to)),
      ]);
  }
  return dropped;
}

/** Those of `sought` that do not lie above `node`, however far. */
export function notAbove(upstreamsOf: (node: number) => number[], node: number, sought: number[]): number[] {
  const left = new Set(sought);
  const reached = new Set([node]);
  for (const one of reached) {
    for (const upstream of upstreamsOf(one)) {
      left.delete(upstream);
      reached.add(upstream);
    }
    if (left.size === 0) break;
  }
  return [...left];
}
