/** A path that ends where it began, each node depending on the next: `[a, b, a]`. Null if there is none. */
export function findCycle<T>(upstreams: Map<T, T[]>): T[] | null {
  const cleared = new Set<T>();
  const onPath = new Set<T>();
  // An explicit stack, because a chain of tasks may be deeper than the call stack.
  const path: { node: T; rest: Iterator<T> }[] = [];
  const enter = (node: T): void => {
    onPath.add(node);
    path.push({ node, rest: (upstreams.get(node) ?? []).values() });
  };

  for (const root of upstreams.keys()) {
    if (!cleared.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const next = top.rest.next();
      if (next.done) {
        path.pop();
        onPath.delete(top.node);
        cleared.add(top.node);
      } else if (onPath.has(next.value)) {
        const nodes = [...onPath];
        return [...nodes.slice(nodes.indexOf(next.value)), next.value];
      } else if (!cleared.has(next.value)) {
        enter(next.value);
      }
    }
  }
  return null;
}
