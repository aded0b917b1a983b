import { randomUUID } from 'node:crypto';
import { groupBy } from '@daywheel/core/group-by';
import { taskDefinitionSchema } from '@daywheel/core/definition/task';
import { HOUR } from '@daywheel/core/time/duration';
import { formatTime, parseTime } from '@daywheel/core/time/zone';
import { backfillJobs } from '../../src/features/backfill/job';
import { rejudge } from '../../src/features/conditions/rejudge';
import { publish } from '../../src/features/publishing/publish';
import type { PublishRequest } from '../../src/features/publishing/request';
import type { AttemptResult, Claim } from '@daywheel/protocol/attempt';
import type { Engine } from '../../src/runtime/engine';
import { exchange } from '../../src/scheduling/dispatch/exchange';
import { type Caller, joinWorker } from '../../src/scheduling/dispatch/leases';
import { generateDue } from '../../src/scheduling/generation/generate';
import { foldTally } from '../../src/scheduling/scheduler/fold-tally';
import { judgeRanges } from '../../src/scheduling/scheduler/judge-ranges';
import { fireTimers, nextTimer } from '../../src/scheduling/scheduler/timers';
import { awaitedSlots } from './awaited-slots';
import { adminIn, createTestEngine, ManualClock } from './engine';
import { inEnglish } from './english';

export const daily = (time: string, more = {}) => ({ schedule: { daily: time }, ...more });

export interface Row {
  id: number;
  task: string;
  /** The plan time, as `MM-DD HH:mm` in the world's zone. */
  at: string;
  kind: string;
  state: string;
  reason: string | null;
  version: number;
  attempts: number;
  unmet: number;
}

export function joinAfresh(engine: Engine, pool = 'default') {
  const worker = {
    key: randomUUID(),
    isReturning: false,
    host: 'test',
    pid: 1,
    pool,
    concurrency: 16,
    isolationGap: null,
    containerGap: null,
  };
  return joinWorker(engine, worker, () => Promise.resolve(null));
}

/** The real engine, with the clock and the worker in the test's hands. Times are local, such as `2027-03-01 10:00`. */
export class World {
  readonly workers = new Map<string, Caller>();
  private readonly holders = new Map<number, Caller>();
  /** Attempts that have been claimed and not finished. */
  running: (Claim & Row)[] = [];

  constructor(
    readonly engine: Engine,
    readonly clock: ManualClock,
    readonly zone: string,
  ) {}

  /** Publishes definitions as they would be written in a task file, immediately unless they say otherwise. */
  async publish(
    tasks: Record<string, object>,
    { environment = 'prod', ...request }: Partial<PublishRequest> & { environment?: string } = {},
  ) {
    const actor = request.actor ?? adminIn(environment);
    const project = request.project ?? 'default';
    await this.engine.query(
      'INSERT INTO project (name, environment, timezone, created_at) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING',
      [project, actor.environment, this.zone],
    );
    const named = Object.entries(tasks).map(([name, settings]) => {
      const code = ['virtual', 'external', 'python', 'sql', 'http', 'workflow'].some(
        (type) => type in settings,
      )
        ? {}
        : { shell: 'true' };
      return {
        name,
        definition: taskDefinitionSchema.parse({ ...code, effective: 'immediate', ...settings }),
      };
    });
    return inEnglish(publish(this.engine, { ...request, actor, project, tasks: named }));
  }

  /** Sets the clock, and does what the scheduler would. */
  async at(time: string | number) {
    this.clock.set(typeof time === 'string' ? parseTime(time, this.zone) : time);
    await foldTally(this.engine);
    while ((await generateDue(this.engine)) === 0);
    const backfills = backfillJobs(this.engine);
    for (const { id } of await backfills.pending(Infinity))
      await backfills.run(id, new AbortController().signal);
    while ((await judgeRanges(this.engine)) === 0);
    do while ((await nextTimer(this.engine)) <= this.engine.clock.now()) await fireTimers(this.engine);
    while ((await rejudge(this.engine)) === 0);
  }

  /** The pool's worker, which joins when it is first asked for. */
  async caller(pool = 'default') {
    if (!this.workers.has(pool)) this.workers.set(pool, await joinAfresh(this.engine, pool));
    return this.workers.get(pool)!;
  }

  async worker(pool = 'default') {
    return (await this.caller(pool)).workerId;
  }

  /** Starts attempts of what is queued. */
  async claim(freeCapacity = 1000, pool = 'default') {
    const caller = await this.caller(pool);
    const { claims } = await exchange(this.engine, { ...caller, results: [], freeCapacity });
    for (const { attemptId } of claims) this.holders.set(attemptId, caller);
    const rows = await this.rows('i.id = ANY($1::bigint[])', [claims.map((claim) => claim.instanceId)]);
    const started = claims.map((claim) => ({
      ...claim,
      ...rows.find((row) => row.id === claim.instanceId)!,
    }));
    this.running.push(...started);
    return started;
  }

  /** Ends attempts: those given, or the running ones of a task. */
  async finish(
    which: string | Claim[],
    reason: AttemptResult['reason'] = null,
    more: Partial<AttemptResult> = {},
  ) {
    const claims = typeof which === 'string' ? this.running.filter(({ task }) => task === which) : which;
    this.running = this.running.filter(
      (attempt) => !claims.some(({ attemptId }) => attemptId === attempt.attemptId),
    );
    const results = claims.map(({ attemptId }) => ({
      attemptId,
      reason,
      exitCode: reason ? 1 : 0,
      message: null,
      code: null,
      ...more,
    }));
    for (const own of groupBy(results, ({ attemptId }) => this.holders.get(attemptId)!.workerId))
      await exchange(this.engine, { ...this.holders.get(own[0].attemptId)!, results: own, freeCapacity: 0 });
  }

  /** Runs everything that can run. Tasks in `failing` fail. Returns what ran, as `task MM-DD HH:mm`, in order. */
  async drain(failing: string[] = []) {
    const ran: string[] = [];
    for (let claims = await this.claim(); claims.length > 0; claims = await this.claim()) {
      ran.push(...claims.map(({ task, at }) => `${task} ${at}`).sort());
      await this.finish(claims.filter(({ task }) => !failing.includes(task)));
      await this.finish(
        claims.filter(({ task }) => failing.includes(task)),
        'exit_code',
      );
    }
    return ran;
  }

  instances(task?: string, environment = 'prod') {
    return this.rows(
      `i.parent_id IS NULL AND ($1::text IS NULL OR t.name = $1)
       AND i.project_id = ANY(ARRAY(SELECT id FROM project WHERE environment = $2))`,
      [task, environment],
    );
  }

  /** A task's instances, as `MM-DD HH:mm state` with any reason after it. */
  async states(task: string, environment = 'prod') {
    return (await this.instances(task, environment)).map(({ at, state, reason }) =>
      [at, state, reason].join(' ').trim(),
    );
  }

  async instance(task: string, at: string, kind = 'scheduled', environment = 'prod') {
    const found = (await this.instances(task, environment)).find((row) => row.at === at && row.kind === kind);
    if (!found) throw new Error(`${task} has no ${kind} instance at ${at}`);
    return found;
  }

  async taskId(name: string, environment = 'prod') {
    const [task] = await this.engine.query<{ id: number }>(
      'SELECT t.id FROM task t JOIN project p ON p.id = t.project_id WHERE t.name = $1 AND environment = $2 ORDER BY t.id',
      [name, environment],
    );
    return task.id;
  }

  /** What an instance waits for, as `task MM-DD HH:mm` with `met` or `missing` after it. */
  async upstreams(task: string, at: string, kind = 'scheduled') {
    const rows = await this.engine.query<{ name: string; time: number; met: boolean; missing: boolean }>(
      `SELECT t.name, awaited_time AS time, met, missing FROM ${awaitedSlots('$1::bigint')} d
       JOIN task t ON t.id = upstream_id ORDER BY 1, 2`,
      [(await this.instance(task, at, kind)).id],
    );
    return rows.map(
      ({ name, time, met, missing }) =>
        `${name} ${this.short(time)}${met ? ' met' : missing ? ' missing' : ''}`,
    );
  }

  short(time: number) {
    return formatTime(time, this.zone).slice(5, 16).replace('T', ' ');
  }

  /** OFFSET 0 fixes the order of the joins. After a vacuum of the emptied tables, another order can take minutes. */
  private async rows(condition: string, params: unknown[]): Promise<Row[]> {
    const rows = await this.engine.query<Omit<Row, 'at'> & { time: number }>(
      `SELECT i.id, t.name AS task, plan_time AS time, kind, i.state, reason, v.number AS version, attempts, unmet
       FROM instance i, LATERAL (SELECT name FROM task WHERE id = i.task_id OFFSET 0) t,
         LATERAL (SELECT number FROM version WHERE id = i.version_id OFFSET 0) v
       WHERE ${condition} ORDER BY plan_time, i.id`,
      params,
    );
    return rows.map(({ time, ...row }) => ({ ...row, at: this.short(time) }));
  }
}

/** Call at the top of a test file. Gives a function that empties the file's database and starts a world in it. */
export function useWorlds() {
  const clock = new ManualClock('2027-01-01');
  let opened: Awaited<ReturnType<typeof createTestEngine>>;
  beforeAll(async () => {
    opened = await createTestEngine({ clock, leases: { renewEvery: HOUR, duration: HOUR, grace: 0 } });
  });
  afterAll(() => opened.close());

  return async (start: string, zone = 'Asia/Shanghai') => {
    const { engine } = opened;
    const tables = await engine.query<{ name: string }>(
      "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' AND tablename NOT IN ('migrations', 'installation')",
    );
    // Far quicker than TRUNCATE on tables this small; one statement, so that foreign keys are checked at its end.
    await engine.query(
      `WITH ${tables.map(({ name }, n) => `t${n} AS (DELETE FROM "${name}")`).join(', ')} SELECT`,
    );
    // The tally has just counted those deletions.
    await engine.query('DELETE FROM tally_change');
    await engine.query('UPDATE installation SET alive_at = NULL, restored_at = NULL');
    clock.set(parseTime(start, zone));
    return new World(engine, clock, zone);
  };
}
