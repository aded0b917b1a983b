import { ApiError } from '@daywheel/core/api/client';
import { HOUR } from '@daywheel/core/time/duration';
import { localDate } from '@daywheel/core/time/zone';
import { processAlerts } from '@daywheel/engine/features/alerts/alerts-duty';
import { watchConditions } from '@daywheel/engine/features/alerts/conditions';
import { giveVariables } from '@daywheel/engine/features/projects/variables/of-attempts';
import { summarize } from '@daywheel/engine/features/trends/duty';
import { upstreamSources } from '@daywheel/engine/lifecycle/values/sources';
import { openSecrets } from '@daywheel/engine/runtime/credentials/secrets';
import fc from 'fast-check';
import type { ServedWorld } from './world';

// Every environment gets the same names of projects, tasks, outputs, tags, tables, secrets, variables and keys.

export const ENVIRONMENTS = ['prod', 'dev'] as const;
const PROJECTS = ['ingest', 'bi'] as const;

const daily = (time: string) => `schedule: {daily: '${time}'}, effective: immediate`;
const sql = (query: string) => `sql: {connection: dw, query: '${query}'}`;
const TASKS = {
  ingest: {
    load: `${daily('06:00')}, shell: 'true', outputs: [orders], tags: [raw]`,
    spare: `${daily('09:00')}, shell: 'true', outputs: [refunds], tags: [raw]`,
    done: `${daily('10:00')}, shell: 'true', depends_on: [{tag: raw}]`,
    fill: `${daily('11:00')}, ${sql('INSERT INTO ${var:schema}.sums SELECT * FROM raw')}`,
    partner: `${daily('12:00')}, external: true`,
  },
  bi: {
    by_path: `${daily('13:00')}, shell: 'echo \${up.load.from}', depends_on: [ingest/load]`,
    by_output: `${daily('14:00')}, shell: 'true', depends_on: [{output: refunds}]`,
    by_table: `${daily('15:00')}, ${sql('INSERT INTO report SELECT * FROM ${var:schema}.sums')}, depends_on: auto`,
    by_signal: `${daily('16:00')}, shell: 'true', depends_on: [ingest/partner]`,
  },
};
const PATHS = PROJECTS.flatMap((project) => Object.keys(TASKS[project]).map((task) => ({ project, task })));

const project = fc.constantFrom(...PROJECTS);
const path = fc.constantFrom(...PATHS);
const kind = <Kind extends string>(name: Kind) => fc.constant(name);
const push = project.chain((name) =>
  fc.record({
    do: kind('push'),
    project: fc.constant(name),
    without: fc.subarray(Object.keys(TASKS[name]), { maxLength: 2 }),
    prune: fc.boolean(),
  }),
);
const lightAction = fc.oneof(
  { weight: 3, arbitrary: push },
  fc.record({ do: kind('variable'), project, value: fc.constantFrom('public', 'mart') }),
  fc.record({ do: kind('rename'), path, name: fc.constantFrom('other', 'load', 'spare') }),
  fc.record({ do: kind('promote'), project, prune: fc.boolean() }),
  fc.record({ do: kind('secret'), project, value: fc.nat(99) }),
  fc.record({ do: kind('operate'), path, operation: fc.constantFrom('pause', 'start', 'start', 'offline') }),
  fc.record({ do: kind('run'), path }),
  fc.record({ do: kind('backfill'), path }),
  fc.record({ do: kind('signal'), fail: fc.boolean() }),
  fc.record({ do: kind('rerun'), project }),
  fc.record({ do: kind('schedules'), project, on: fc.constantFrom(true, true, false) }),
  fc.record({ do: kind('limit'), project, limit: fc.constantFrom(0, null, null) }),
);
/** These leave little for the actions that follow, so they are rare. */
const clearing = fc.oneof(
  fc.record({ do: kind('archive'), project }),
  fc.record({ do: kind('renew'), project }),
);
const action = fc.oneof({ weight: 15, arbitrary: lightAction }, { weight: 1, arbitrary: clearing });
type Action = typeof action extends fc.Arbitrary<infer Value> ? Value : never;

const step = fc.record({
  actions: fc.array(fc.tuple(fc.constantFrom(...ENVIRONMENTS), action), { minLength: 10, maxLength: 12 }),
  failing: fc.subarray(
    ENVIRONMENTS.flatMap((environment) => PATHS.map(({ task }) => `${environment} ${task}`)),
    { maxLength: 4 },
  ),
  hours: fc.integer({ min: 6, max: 24 }),
});
export const history = fc.array(step, { minLength: 2, maxLength: 2 });

/** These name a project's other environments, which is what they are for. */
const ABOUT_OTHERS = ['environments', 'unlimitedIn'];

const ID_IN_TEXT = /(instances? |backfill |rerun |waive |success |resume |#|-old-)\d+( \d+)*/gi;

/** Ids are given out across environments, so they differ between installations. So does the order of ties in a list. */
function withoutIds(value: unknown): string {
  const isId = (key: string) => /^(ids?|\w+Ids?|backfill|fingerprint|address|worker|next)$/.test(key);
  const without = (held: unknown): unknown => {
    if (Array.isArray(held))
      return held.map(without).sort((a, b) => JSON.stringify([a]).localeCompare(JSON.stringify([b])));
    if (typeof held === 'string') return held.replace(ID_IN_TEXT, '$1');
    if (typeof held !== 'object' || held === null) return held;
    const kept = Object.entries(held).filter(([key]) => !isId(key) && !ABOUT_OTHERS.includes(key));
    return Object.fromEntries(kept.map(([key, one]) => [key, without(one)]));
  };
  return JSON.stringify(without(value ?? null));
}

/** One environment of one installation, and all that could be seen of it. */
export class Side {
  readonly seen: string[] = [];
  private readonly api;
  private requests = 0;

  constructor(
    private readonly server: ServedWorld,
    readonly environment: string,
    private readonly history: number,
  ) {
    this.api = server.apiIn(environment);
  }

  async prepare() {
    for (const name of PROJECTS) await this.create(name);
  }

  /** A random promotion or rename is often refused, or changes nothing. These must go through. */
  async promoteAndRename() {
    await this.act({ do: 'push', project: 'bi', without: ['by_path'], prune: true });
    await this.act({ do: 'promote', project: 'bi', prune: false });
    await this.act({ do: 'rename', path: { project: 'ingest', task: 'spare' }, name: 'other' });
    const idle = this.seen.slice(-2).find((line) => !/"applied":true.*"changes":\[\{/.test(line));
    if (idle) throw new Error(`This changed nothing: ${idle}`);
  }

  /** Leaves the environment empty, for the next history. */
  async clear() {
    for (const name of PROJECTS.toReversed()) await this.remove(name);
  }

  private async create(name: (typeof PROJECTS)[number]) {
    await this.api.call('POST /projects', { body: { name, timezone: this.server.world.zone } });
    await this.api.call('PUT /projects/:project/connections/:connection', {
      params: { project: name, connection: 'dw' },
      body: { settings: { type: 'postgres', host: 'db.invalid', user: 'etl', database: 'shop' } },
    });
    // It starts with the limit that it has in the other environment.
    await this.act({ do: 'limit', project: name, limit: null });
    await this.act({ do: 'secret', project: name, value: 0 });
    await this.act({ do: 'variable', project: name, value: 'public' });
    await this.act({ do: 'schedules', project: name, on: true });
    await this.act({ do: 'push', project: name, without: [], prune: false });
  }

  private async remove(name: string) {
    const params = { project: name };
    await this.note('archive', this.archive(name));
    await this.api.call('POST /projects/:project/delete', { params, body: {} });
  }

  private archive(name: string) {
    return this.api.call('POST /projects/:project/archive', {
      params: { project: name },
      body: { downstream: true },
    });
  }

  async act(chosen: Action) {
    await this.note(JSON.stringify(chosen), this.send(chosen));
  }

  async note(what: string, answer: unknown) {
    const outcome = await Promise.resolve(answer).catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.status >= 500) throw error;
      return { refused: error.message, problems: error.problems };
    });
    this.seen.push(`${what}: ${withoutIds(outcome)}`);
  }

  async look() {
    const { api } = this;
    const reads: Record<string, Promise<unknown>> = {
      'task search': api.call('GET /task-search', { query: { search: 'l' } }),
      'table search': api.call('GET /table-search', { query: { search: 's' } }),
      'code search': api.call('GET /code-search', { query: { search: 'INSERT' } }),
      limits: api.call('GET /project-limits').then((all) => all.filter((one) => one.project !== 'default')),
    };
    for (const name of PROJECTS) {
      const params = { project: name };
      for (const list of [
        'instances',
        'attention',
        'alerts',
        'tables',
        'secrets',
        'audit',
        'variable-history',
      ] as const)
        reads[`${name} ${list}`] = api.call(`GET /projects/:project/${list}`, { params });
      reads[`${name} trends`] = api.call('GET /projects/:project/trends/tasks', {
        params,
        query: { by: 'failures' },
      });
      reads[`${name} pools`] = api.call('GET /projects/:project/trends/pools', { params });
      reads[`${name} graph`] = api
        .call('GET /projects/:project/task-graph', { params })
        .then(({ nodes, edges }) => {
          const nameOf = (id: number) => nodes.find((node) => node.id === id)!.name;
          return edges.map(({ from, to }) => `${nameOf(from)} > ${nameOf(to)}`).sort();
        });
      reads[`${name} lineage`] = api.call('GET /projects/:project/tables/:table', {
        params: { ...params, table: 'sums' },
      });
    }
    await Promise.allSettled(Object.values(reads));
    for (const [what, answer] of Object.entries(reads)) await this.note(what, answer);
  }

  private async send(chosen: Action): Promise<unknown> {
    const { api, environment } = this;
    const idempotencyKey = `request ${this.history} ${this.requests++}`;
    const today = localDate(this.server.engine.clock.now(), this.server.world.zone);
    const params =
      'path' in chosen ? chosen.path : { project: 'project' in chosen ? chosen.project : 'ingest' };
    const { project: name, task = 'partner' } = params as { project: string; task?: string };
    const ofProject = { params: { project: name }, idempotencyKey };
    const ofTask = { params: { project: name, task }, idempotencyKey };
    switch (chosen.do) {
      case 'push': {
        const kept = Object.entries(TASKS[chosen.project]).filter(([each]) => !chosen.without.includes(each));
        const text = `tasks:\n${kept.map(([each, settings]) => `  ${each}: {${settings}}\n`).join('')}`;
        const files = [{ path: 'tasks.yaml', content: btoa(text), executable: false }];
        return api.call('POST /projects/:project/push', {
          ...ofProject,
          body: { files, prune: chosen.prune },
        });
      }
      case 'secret':
        return api.call('PUT /projects/:project/secrets/:secret', {
          params: { project: name, secret: 'key' },
          body: { value: `${environment} ${name} ${chosen.value}` },
          idempotencyKey,
        });
      case 'variable':
        return api.call('PUT /projects/:project/variables/:variable', {
          params: { project: name, variable: 'schema' },
          body: { value: chosen.value },
          idempotencyKey,
        });
      case 'rename':
        return api.call('POST /projects/:project/tasks/:task/rename', {
          ...ofTask,
          body: { name: chosen.name },
        });
      case 'archive': {
        const { archived } = await api.call('GET /projects/:project', ofProject);
        return archived
          ? api.call('POST /projects/:project/restore', { ...ofProject, body: {} })
          : this.archive(name);
      }
      case 'renew':
        await this.remove(name);
        return this.create(chosen.project);
      case 'promote': {
        const from = ENVIRONMENTS.find((other) => other !== environment)!;
        return api.call('POST /projects/:project/promote', {
          ...ofProject,
          body: { from, prune: chosen.prune },
        });
      }
      case 'operate': {
        const body = { operation: chosen.operation, downstream: chosen.operation === 'offline' };
        return api.call('POST /projects/:project/tasks/:task/operations', { ...ofTask, body });
      }
      case 'run':
        return api.call('POST /projects/:project/tasks/:task/run', {
          ...ofTask,
          body: { downstream: true, key: today },
        });
      case 'backfill': {
        const body = { task, ranges: [{ from: '2027-02-27', to: '2027-02-28' }], downstream: 'all' as const };
        return api.call('POST /projects/:project/backfills', { ...ofProject, body });
      }
      case 'signal':
        return api.call('POST /projects/:project/tasks/:task/signal', {
          ...ofTask,
          body: { time: today, fail: chosen.fail },
        });
      case 'rerun':
        return api.call('POST /projects/:project/instance-operations', {
          ...ofProject,
          body: { operation: 'rerun', filter: { state: ['failed'] }, scope: 'downstream' },
        });
      case 'schedules':
        return api.call('PUT /projects/:project/schedules', { ...ofProject, body: { on: chosen.on } });
      case 'limit':
        return api.call('PUT /projects/:project/limit', { ...ofProject, body: { limit: chosen.limit } });
    }
  }
}

/** Lets time pass and runs all that can run. Each side notes its attempts, with the secret and values that they get. */
export async function work(server: ServedWorld, sides: Side[], hours: number, failing: string[]) {
  const { world, engine, secretKey } = server;
  await world.at(engine.clock.now() + hours * HOUR);
  const ran = new Map(sides.map(({ environment }) => [environment, [] as string[]]));
  for (let claims = await world.claim(); claims.length > 0; claims = await world.claim()) {
    for (const claim of claims) {
      const [{ id, environment }] = await engine.query<{ id: number; environment: string }>(
        'SELECT id, environment FROM project WHERE id = (SELECT project_id FROM instance WHERE id = $1)',
        [claim.instanceId],
      );
      const secrets = [...(await openSecrets(engine, secretKey, id, ['key']))];
      const variables = await giveVariables(engine, { ...claim, projectId: id }, ['schema']);
      const up = await upstreamSources(engine, claim.instanceId);
      ran.get(environment)!.push(withoutIds([claim.task, claim.at, claim.kind, secrets, variables, up]));
      const fails = failing.includes(`${environment} ${claim.task}`);
      await world.finish([claim], fails ? 'exit_code' : null, {
        values: JSON.stringify({ from: environment }),
      });
    }
    await world.at(engine.clock.now());
  }
  await watchConditions().run(engine);
  await processAlerts(engine);
  for await (const _piece of summarize(engine));
  for (const side of sides) await side.note('ran', ran.get(side.environment)!.sort());
}
