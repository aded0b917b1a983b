import type { Tasks } from './rig';

/** Each task's upstreams, by name. */
export type Graph = Map<string, string[]>;

/** Layers of tasks, each task waiting for `fanIn` of the layer before. */
export function layers(depth: number, width: number, fanIn: number): Graph {
  const graph: Graph = new Map();
  for (let layer = 0; layer < depth; layer++) {
    for (let n = 0; n < width; n++) {
      const upstreams = Array.from(
        { length: layer > 0 ? fanIn : 0 },
        (_, k) => `t${layer - 1}_${(n + k * 37) % width}`,
      );
      graph.set(`t${layer}_${n}`, upstreams);
    }
  }
  return graph;
}

export function many(count: number, settingsOf: (n: number) => object): Tasks {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`t${n}`, settingsOf(n)]));
}

export function tasksOf(graph: Graph, settings: object): Tasks {
  return Object.fromEntries(
    [...graph].map(([name, upstreams]) => [
      name,
      { ...settings, ...(upstreams[0] && { depends_on: upstreams }) },
    ]),
  );
}

export function makefileOf(graph: Graph, command: string): string {
  const all = [...graph.keys()].join(' ');
  const rules = [...graph].map(([name, upstreams]) => `${name}: ${upstreams.join(' ')}\n\t@${command}`);
  return [`all: ${all}`, `.PHONY: all ${all}`, ...rules, ''].join('\n');
}
