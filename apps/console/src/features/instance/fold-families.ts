import type { InstanceGraph, InstanceGraphNode } from '@daywheel/core/api/instances';
import { groupsByKey } from '@daywheel/core/group-by';
import { INSTANCE_STATES } from '@daywheel/core/lifecycle/states';

export interface ShownNode extends InstanceGraphNode {
  /** It stands for several tasks of its family. */
  isFolded?: true;
}

function together(key: string, members: InstanceGraphNode[]): ShownNode {
  const total = (count: (node: InstanceGraphNode) => number | undefined): number =>
    members.reduce((sum, node) => sum + (count(node) ?? 0), 0);
  return {
    ...members[0]!,
    key,
    isFolded: true,
    states: Object.fromEntries(INSTANCE_STATES.map((state) => [state, total(({ states }) => states[state])])),
    missing: total(({ missing }) => missing),
    notGenerated: total(({ notGenerated }) => notGenerated),
  };
}

/** Makes one node of the tasks of a `for_each` on either side, unless that node's key is among `unfolded`. */
export function foldFamilies(
  { nodes, edges }: InstanceGraph,
  unfolded: string[],
): Pick<InstanceGraph, 'edges'> & { nodes: ShownNode[] } {
  const groups = groupsByKey(nodes, ({ key, project, family }) => {
    const folded = `${key.split(':')[0]}:${project}/${family}`;
    return family === null || unfolded.includes(folded) ? key : folded;
  });
  const foldedInto = new Map(
    [...groups].flatMap(([key, members]) =>
      members.length > 1 ? members.map((node) => [node.key, key]) : [],
    ),
  );
  const moved = edges.map((edge) => ({
    ...edge,
    from: foldedInto.get(edge.from) ?? edge.from,
    to: foldedInto.get(edge.to) ?? edge.to,
  }));
  return {
    nodes: [...groups].map(([key, members]) => (members.length > 1 ? together(key, members) : members[0]!)),
    edges: [...new Map(moved.map((edge) => [JSON.stringify(edge), edge])).values()],
  };
}
