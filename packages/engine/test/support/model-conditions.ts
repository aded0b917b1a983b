// Conditions once more, in memory and with none of the product's code, beside the real engine. It is one day of a random
// graph, whose first task runs twice. Times are hours.
import assert from 'node:assert/strict';
import { ValueSources } from '@daywheel/core/parameters/value-sources';
import { HOUR } from '@daywheel/core/time/duration';
import fc from 'fast-check';
import { upstreamSources } from '../../src/lifecycle/values/sources';
import { operate } from './operator';
import { MIDNIGHT } from './twins';
import type { World } from './world';

type On = 'success' | 'not_failed' | 'failure' | 'done';

class Node {
  state = 'waiting';
  reason: string | null = null;
  attempts = 0;
  retries = 0;
  retryAt = 0;
  paused = false;
  stopFor: 'kill' | 'rerun' | null = null;
  value: number | undefined;
  readonly waived = new Set<Node>();
  /** Those that started before it, because a failure blocked it. */
  readonly overtakenBy = new Set<Node>();

  constructor(
    readonly task: string,
    readonly time: number,
    readonly rules: { task: string; on: On; nodes: Node[] }[],
    /** It runs only if this upstream gave 1. */
    readonly when: string | undefined,
    readonly mode: string,
    readonly times: number,
  ) {}

  is(...states: string[]) {
    return states.includes(this.state);
  }

  get ended() {
    return this.is('succeeded', 'failed', 'skipped');
  }

  get pending() {
    return !this.ended && !this.is('running');
  }

  get mayRunAgain() {
    if (this.mode === 'never') return this.attempts === 0 && !this.is('succeeded');
    return this.mode === 'always' || !this.is('succeeded');
  }

  onOf(upstream: Node) {
    return this.rules.find(({ nodes }) => nodes.includes(upstream))?.on;
  }

  watches(upstream: Node) {
    return !this.waived.has(upstream) && ['failure', 'done'].includes(this.onOf(upstream) ?? '');
  }

  become(state: string, reason: string | null = null) {
    Object.assign(this, { state, reason });
  }
}

export class ConditionTwins {
  readonly nodes: Node[] = [];
  /** What has happened at least once, so that the test can tell that it means something. */
  readonly seen = new Set<string>();
  private now = 0.5;
  private readonly numbers: number[];
  private readonly reopening = new Set<Node>();

  constructor(
    readonly world: World,
    seed: number,
  ) {
    this.numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 3000 });
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.numbers.pop()! % choices.length];
  }

  private oneIn(count: number) {
    return this.numbers.pop()! % count === 0;
  }

  async publish() {
    const tasks: Record<string, object> = {};
    for (const task of 'abcdefgh') {
      const above = Object.keys(tasks);
      const names =
        above.length > 0
          ? [...new Set([above.at(-1)!, this.pick(above), this.pick(above)].slice(this.pick([0, 1, 2])))]
          : [];
      const rules = names.map((name) => ({
        task: name,
        on: this.pick([
          'success',
          'success',
          'success',
          'not_failed',
          'not_failed',
          'failure',
          'done',
          'done',
        ] as const),
        nodes: this.nodes.filter((node) => node.task === name),
      }));
      const when = this.oneIn(3) ? names[0] : undefined;
      const [mode, times] = [
        this.pick(['always', 'always', 'always', 'always', 'on_failure', 'never']),
        this.pick([0, 0, 1]),
      ];
      const hours = task === 'a' ? [1, 2] : [this.pick([1, 1, 3])];
      for (const hour of hours)
        this.nodes.push(new Node(task, hour, rules, when, mode, mode === 'never' ? 0 : times));
      tasks[task] = {
        schedule: { cron: `0 ${hours.join()} * * *`, end: '2027-03-01' },
        depends_on: rules.map(({ task, on }) => ({ task, on })),
        rerun: { mode, ...(mode !== 'never' && { times, interval: '1h' }) },
        when: when && `up.${when}?.v === 1`,
      };
    }
    await this.world.publish(tasks);
    return JSON.stringify(tasks);
  }

  private isMet(node: Node, upstream: Node): boolean {
    const on = node.onOf(upstream);
    if (node.waived.has(upstream) || upstream.is('succeeded')) return true;
    if (on === 'success') return false;
    if (on === 'not_failed') return upstream.is('skipped');
    return upstream.ended || (node.time <= this.now && this.isBlocked(upstream));
  }

  private unmetOf(node: Node) {
    return node.rules.flatMap(({ nodes }) => nodes.filter((upstream) => !this.isMet(node, upstream)));
  }

  private isBlocked(node: Node): boolean {
    return (
      node.pending &&
      this.unmetOf(node).some(
        (upstream) => !node.watches(upstream) && (upstream.is('failed') || this.isBlocked(upstream)),
      )
    );
  }

  private isRuledOut(node: Node) {
    return node.rules.some(({ on, nodes }) => {
      const counted = nodes.filter((upstream) => !node.waived.has(upstream));
      if (on === 'success') return counted.some((upstream) => upstream.is('skipped'));
      const isDue = node.ended || node.time <= this.now || this.unmetOf(node).length === 0;
      return (
        on === 'failure' &&
        isDue &&
        counted.length === nodes.length &&
        nodes.every((upstream) => upstream.is('succeeded', 'skipped'))
      );
    });
  }

  private below(upstream: Node) {
    return this.nodes.filter((node) => node.onOf(upstream));
  }

  private rerun(members: Node[]) {
    for (const node of members) {
      for (const other of members) node.waived.delete(other);
      node.value = undefined;
      if (node.is('running')) node.stopFor = 'rerun';
      if (!node.ended) continue;
      for (const next of this.below(node)) {
        const wasSkippedAlong =
          node.is('skipped') && next.is('skipped') && next.onOf(node) === 'success' && !next.waived.has(node);
        if (wasSkippedAlong || (next.watches(node) && !next.pending)) this.reopening.add(next);
      }
      Object.assign(node, { state: 'waiting', reason: null, retries: 0, retryAt: 0 });
    }
    for (const node of members) this.reopening.delete(node);
  }

  private settle() {
    do {
      for (const node of this.nodes.filter(({ pending }) => pending)) {
        const wasQueued = node.is('queued');
        if (node.paused) node.become('paused');
        else if (this.isRuledOut(node)) node.become('skipped', 'condition');
        else if (this.unmetOf(node).length === 0 && Math.max(node.time, node.retryAt) <= this.now)
          node.become('queued');
        else node.become(node.retries > 0 ? 'retrying' : 'waiting');
        if (wasQueued || !node.is('queued')) continue;
        for (const early of node.overtakenBy) if (early.watches(node)) this.reopening.add(early);
      }
      const again = [...this.reopening].filter(
        (node) => !node.pending && node.mayRunAgain && !(node.is('skipped') && this.isRuledOut(node)),
      );
      this.reopening.clear();
      if (again.length === 0) return;
      this.seen.add('judged again');
      this.rerun(again);
    } while (this.nodes.length > 0);
  }

  private at({ time }: Node) {
    return this.world.short(MIDNIGHT + time * HOUR);
  }

  private twinOf({ task, at }: { task: string; at: string }) {
    return this.nodes.find((node) => node.task === task && this.at(node) === at)!;
  }

  async compare() {
    // The scheduler's duties, with the clock where it is.
    await this.world.at(this.world.clock.now());
    this.settle();
    const real = (await this.world.instances()).map((row) =>
      [row.task, row.at, row.state, row.reason, row.attempts].join(' '),
    );
    assert.deepEqual(
      real.sort(),
      this.nodes.map((node) => [node.task, this.at(node), node.state, node.reason, node.attempts].join(' ')),
    );
  }

  async tick(hours = 1) {
    this.now += hours;
    await this.world.at(MIDNIGHT + this.now * HOUR);
    return `hour ${this.now}`;
  }

  /** As a worker does, it judges each `when` by the values that the engine gives it. */
  async claim() {
    const claims = await this.world.claim();
    const ruledOut = [];
    for (const claim of claims) {
      const node = this.twinOf(claim);
      const sources = new ValueSources(await upstreamSources(this.world.engine, claim.id));
      const valueOf = (task: string) =>
        this.nodes.findLast((other) => other.task === task && other.is('succeeded'))?.value;
      for (const { task } of node.rules)
        assert.equal(sources.find(`up.${task}.v`).value, valueOf(task), `${node.task} reads ${task}`);
      for (const { on, nodes } of node.rules) {
        for (const upstream of nodes.filter((other) => !node.waived.has(other))) {
          this.seen.add(`${on} after ${upstream.pending ? 'blocked' : upstream.state}`);
          if (upstream.pending) upstream.overtakenBy.add(node);
        }
      }
      if (node.when && valueOf(node.when) !== 1) {
        ruledOut.push(claim);
        node.become('skipped', 'condition');
      } else Object.assign(node, { state: 'running', attempts: node.attempts + 1 });
    }
    await this.world.finish(ruledOut, null, { isRuledOut: true });
    return `claim ${claims.map(({ task }) => task).join()}, of which skip ${ruledOut.map(({ task }) => task).join()}`;
  }

  async finish() {
    const claims = this.world.running.filter(() => !this.oneIn(5));
    const value = this.pick([undefined, 0, 1, 1]);
    const succeeded = !this.oneIn(3);
    for (const node of claims.map((claim) => this.twinOf(claim))) {
      const { stopFor } = node;
      node.stopFor = null;
      if (stopFor === 'rerun') Object.assign(node, { state: 'waiting', retries: 0, retryAt: 0 });
      else if (stopFor === 'kill') node.become('failed', 'killed');
      else if (succeeded) Object.assign(node, { state: 'succeeded', value });
      else if (node.retries >= node.times) node.become('failed', 'exit_code');
      else Object.assign(node, { state: 'retrying', retries: node.retries + 1, retryAt: this.now + 1 });
    }
    await this.world.finish(
      claims,
      succeeded ? null : 'exit_code',
      succeeded && value !== undefined ? { values: `{"v":${value}}` } : {},
    );
    // One that waits for more than the upstream which has not failed notices that within five minutes.
    if (this.nodes.some((node) => node.pending && this.isRuledOut(node) && this.unmetOf(node).length > 0))
      await this.tick(0.125);
    return `${succeeded ? `succeed with ${value}` : 'fail'}: ${claims.map(({ task }) => task).join()}`;
  }

  private withDownstream(root: Node) {
    const found = new Set([root]);
    for (const node of found)
      for (const next of this.below(node)) if (next.pending || next.mayRunAgain) found.add(next);
    return [...found];
  }

  async operate() {
    const scope = this.pick(['self', 'both'] as const);
    const value = this.pick([undefined, 0, 1]);
    const markFailed = (node: Node) => {
      node.become('failed', 'marked');
      for (const next of this.below(node))
        if (next.is('skipped') && next.onOf(node) === 'failure') this.reopening.add(next);
    };
    const rules = {
      rerun: [
        (node: Node) => node.ended && node.mayRunAgain,
        (node: Node) => this.rerun(scope === 'self' ? [node] : this.withDownstream(node)),
      ],
      'mark-success': [
        (node: Node) => node.is('failed'),
        (node: Node) => Object.assign(node, { state: 'succeeded', reason: null, value: value ?? node.value }),
      ],
      'mark-failed': [(node: Node) => node.is('succeeded'), markFailed],
      kill: [(node: Node) => node.is('queued', 'retrying'), (node: Node) => node.become('failed', 'killed')],
      pause: [
        (node: Node) => node.pending && !this.nodes.some(({ paused }) => paused),
        (node: Node) => (node.paused = true),
      ],
      resume: [(node: Node) => node.paused, (node: Node) => (node.paused = false)],
      waive: [
        (node: Node) => node.is('waiting') && node.time <= this.now && this.unmetOf(node).length > 0,
        (node: Node) => {
          const unmet = this.unmetOf(node);
          for (const { nodes } of node.rules)
            if (nodes.some((one) => unmet.includes(one))) for (const one of nodes) node.waived.add(one);
        },
      ],
    } as const;
    const operation = this.pick([
      'rerun',
      'rerun',
      'rerun',
      'mark-success',
      'mark-success',
      'mark-failed',
      'kill',
      'pause',
      'resume',
      'resume',
      'waive',
    ] as const);
    const [isApt, effect] = rules[operation];
    const node = this.pick(this.nodes.filter(isApt));
    if (!node || (operation === 'waive' && this.oneIn(2))) return 'nothing';
    const values = operation === 'mark-success' && value !== undefined ? { v: String(value) } : undefined;
    await operate(this.world, operation, await this.world.instance(node.task, this.at(node)), {
      scope,
      values,
    });
    effect(node);
    return `${operation} ${node.task} ${node.time} ${scope} ${value}`;
  }
}
