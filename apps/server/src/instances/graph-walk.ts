import type { Actor } from '@daywheel/core/actor';
import type { InstanceGraphQuery } from '@daywheel/core/api/instances';
import type { On } from '@daywheel/core/definition/task';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { MAX_GRAPH_EDGES } from '@daywheel/core/limits';
import type { SlotRange } from '@daywheel/core/schedule/slot-range';
import { onOf } from '@daywheel/engine/lifecycle/dependencies/conditions';
import { cutAtInstances } from '@daywheel/engine/lifecycle/dependencies/cuts';
import { dependenciesOf, dependenciesOn } from '@daywheel/engine/lifecycle/dependencies/stored';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { JOIN_UPSTREAM } from './instance-upstreams';

/** An instance, or upstream slots that have none. */
export interface GraphSlot extends SlotRange {
  taskId: number;
  projectId: number;
  id: number | null;
  state: InstanceState | null;
  missing: boolean;
}

export interface FoldedNode {
  key: string;
  slots: Map<string | number, GraphSlot>;
  /** Its instances whose neighbours have not been looked at. */
  unexplored: number[];
}

interface Link extends GraphSlot {
  source: number;
  on: On | null;
}

export type Direction = 'up' | 'down';

/** The instance `n`, as a `GraphSlot`. */
export const AS_GRAPH_SLOT = `n.task_id AS "taskId", n.project_id AS "projectId", n.plan_time AS first, 1::bigint AS step,
  1 AS count, n.id, n.state, false AS missing`;

/** The neighbours of the instance `s.id`, as `GraphSlot`s. */
export const NEIGHBOURS: Record<Direction, string> = {
  up: `SELECT d.upstream_id AS "taskId", (SELECT project_id FROM task WHERE id = d.upstream_id) AS "projectId",
         d.awaited_time AS first, d.step, d.slots AS count, u.id, u.state, d.missing,
         (SELECT ${onOf('n')} FROM instance n WHERE n.id = s.id) AS "on"
       FROM ${cutAtInstances(dependenciesOf('s.id'))} d ${JOIN_UPSTREAM}`,
  down: `SELECT ${AS_GRAPH_SLOT}, ${onOf('n')} AS "on" FROM task_instance i, LATERAL ${dependenciesOn('i')} d,
           LATERAL (SELECT * FROM instance WHERE id = d.instance_id OFFSET 0) n
         WHERE i.id = s.id`,
};

/** Walks away from one instance, folding the instances of each task on either side into one node. */
export class GraphWalk {
  readonly nodes = new Map<string, FoldedNode>();
  readonly edges = new Map<string, { from: string; to: string; on?: On }>();
  truncated = false;
  private linksLeft = MAX_GRAPH_EDGES;

  constructor(
    private readonly engine: Engine,
    private readonly query: InstanceGraphQuery,
    private readonly actor: Actor,
  ) {}

  async from(centre: GraphSlot & { id: number }): Promise<void> {
    const node: FoldedNode = { key: 'centre', slots: new Map([[centre.id, centre]]), unexplored: [] };
    this.nodes.set(node.key, node);
    if (!this.explores(node, 0)) return void node.unexplored.push(centre.id);
    let up = new Map([[centre.id, node]]);
    let down = up;
    for (let level = 1; up.size + down.size > 0; level++) {
      up = await this.step('up', up, level);
      down = await this.step('down', down, level);
    }
  }

  private explores({ key }: FoldedNode, level: number): boolean {
    return level < this.query.depth || this.query.expand.includes(key);
  }

  /** Adds the neighbours of `frontier`, which maps instances to their nodes, and gives the next frontier. */
  private async step(
    direction: Direction,
    frontier: Map<number, FoldedNode>,
    level: number,
  ): Promise<Map<number, FoldedNode>> {
    const next = new Map<number, FoldedNode>();
    for (const { source, on, ...slot } of await this.readLinks(direction, [...frontier.keys()])) {
      const origin = frontier.get(source)!;
      const node = this.nodeFor(`${direction}:${slot.taskId}`);
      if (!node) continue;
      const [from, to] = direction === 'up' ? [node.key, origin.key] : [origin.key, node.key];
      if (from !== to) this.edges.set(`${from} ${to}`, { from, to, on: on ?? undefined });

      const slotKey = slot.id ?? `${slot.first} ${slot.step} ${slot.count}`;
      if (node.slots.has(slotKey)) continue;
      node.slots.set(slotKey, slot);
      // A task's dependency on itself leads back to its first run, so it is followed only to the requested depth.
      const isEndless = node === origin && level >= this.query.depth;
      if (slot.id === null || isEndless || !this.actor.has('viewer', slot.projectId)) continue;
      if (this.explores(node, level)) next.set(slot.id, node);
      else node.unexplored.push(slot.id);
    }
    return next;
  }

  private async readLinks(direction: Direction, ids: number[]): Promise<Link[]> {
    if (ids.length === 0) return [];
    const links = await this.engine.query<Link>(
      `SELECT s.id AS source, n.* FROM unnest($1::bigint[]) AS s (id), LATERAL (${NEIGHBOURS[direction]} OFFSET 0) n LIMIT $2`,
      [ids, this.linksLeft + 1],
    );
    this.truncated ||= links.length > this.linksLeft;
    links.splice(this.linksLeft);
    this.linksLeft -= links.length;
    return links;
  }

  private nodeFor(key: string): FoldedNode | undefined {
    if (!this.nodes.has(key)) {
      if (this.nodes.size < this.query.limit) this.nodes.set(key, { key, slots: new Map(), unexplored: [] });
      else this.truncated = true;
    }
    return this.nodes.get(key);
  }
}
