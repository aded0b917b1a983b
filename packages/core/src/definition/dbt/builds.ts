// Shares out the selected nodes and tests among calls of `dbt build`.
import { type DbtNode, isBuilt, isTest, type Manifest } from './manifest';

/** One call, with `--indirect-selection buildable`. That takes along each test whose other parents lie above the node. */
export interface Build {
  /** Absent for tests that no node's call can run. */
  node?: DbtNode;
  /** The tests that have to be named. */
  tests: DbtNode[];
  /** The node's tests that are not selected. */
  skipped: DbtNode[];
  /** The selected nodes that it waits for, also through those that are not. */
  after: DbtNode[];
  /** The nodes whose tables it reads, also through ephemeral models. */
  reads: DbtNode[];
}

/** Is told how many nodes each step handles, and may refuse. */
type Charge = (count: number) => void;

/** For each node, the nearest nodes above it that are wanted. */
function nearestAbove(
  nodes: DbtNode[],
  isWanted: (node: DbtNode) => boolean,
  charge: Charge,
): Map<DbtNode, DbtNode[]> {
  const nearest = new Map<DbtNode, DbtNode[]>();
  for (const node of nodes) {
    const found = node.parents.flatMap((parent) => {
      const some = isWanted(parent) ? [parent] : (nearest.get(parent) ?? []);
      charge(some.length);
      return some;
    });
    nearest.set(node, [...new Set(found)]);
  }
  return nearest;
}

/** Which of the built nodes lie below each node, as bits in the order of `built`. */
class Descent {
  private readonly places: Map<DbtNode, number>;
  private readonly below = new Map<DbtNode, bigint>();

  constructor(
    nodes: DbtNode[],
    private readonly built: DbtNode[],
  ) {
    this.places = new Map(built.map((node, place) => [node, place]));
    for (const node of nodes.toReversed()) {
      const children = node.children.filter((child) => !isTest(child));
      this.below.set(
        node,
        children.reduce((bits, child) => bits | this.below.get(child)! | this.bitOf(child), 0n),
      );
    }
  }

  /** Whether each of the others is this node, or lies above it. */
  follows(node: DbtNode, others: DbtNode[]): boolean {
    return others.every((other) => other === node || (this.below.get(other)! & this.bitOf(node)) !== 0n);
  }

  /** The built nodes below all of these, without those that lie below one another. */
  *firstBelowAll(nodes: DbtNode[]): Generator<DbtNode> {
    let bits = nodes.reduce((common, node) => common & this.below.get(node)!, nodes.length > 0 ? -1n : 0n);
    while (bits !== 0n) {
      const lowest = bits & -bits;
      const node = this.built[lowest.toString(2).length - 1]!;
      yield node;
      bits &= ~(lowest | this.below.get(node)!);
    }
  }

  private bitOf(node: DbtNode): bigint {
    return this.places.has(node) ? 1n << BigInt(this.places.get(node)!) : 0n;
  }
}

/**
 * As in one `dbt build` of them all, every selected test runs after all of its parents, and before any node that is
 * below them all. The nodes wait for nothing that they do not wait for in dbt.
 */
export function buildsOf({ nodes }: Manifest, selected: Set<DbtNode>, charge: Charge): Build[] {
  const built = nodes.filter((node) => selected.has(node) && isBuilt(node));
  const hasTask = new Set(built);
  const after = nearestAbove(nodes, (node) => hasTask.has(node), charge);
  const reads = nearestAbove(nodes, ({ config }) => config?.materialized !== 'ephemeral', charge);
  const descent = new Descent(nodes, built);
  const buildFor = (subject: DbtNode): Build => ({
    tests: [],
    skipped: [],
    after: after.get(subject)!,
    reads: reads.get(subject)!,
  });
  const builds = new Map<DbtNode | string, Build>();
  for (const node of built) {
    const skipped = node.children.filter((child) => isTest(child) && !selected.has(child));
    builds.set(node, { ...buildFor(node), node, skipped });
  }

  for (const test of nodes.filter((node) => node.resource_type === 'test' && selected.has(node))) {
    const owners = test.parents.filter((parent) => hasTask.has(parent));
    charge(owners.length * test.parents.length);
    if (owners.some((owner) => descent.follows(owner, test.parents))) continue;
    const last = owners.find((owner) => descent.follows(owner, after.get(test)!));
    const hosts = last ? [last] : [...descent.firstBelowAll(test.parents)];
    charge(hosts.length * test.fqn.join().length);
    for (const host of hosts) builds.get(host)!.tests.push(test);
    if (hosts.length > 0) continue;
    // Tests of the same nodes share a task.
    const key = test.depends_on?.nodes?.toSorted().join() ?? '';
    if (!builds.has(key)) builds.set(key, buildFor(test));
    builds.get(key)!.tests.push(test);
  }
  return [...builds.values()];
}
