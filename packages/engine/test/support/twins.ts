import assert from 'node:assert/strict';
import { INSTANCE_OPERATIONS } from '@daywheel/core/lifecycle/operations';
import { HOUR } from '@daywheel/core/time/duration';
import fc from 'fast-check';
import { reapLostWorkers } from '../../src/scheduling/dispatch/leases';
import { noticeRestore } from '../../src/scheduling/notice-restore';
import { awaitedSlots } from './awaited-slots';
import { type Instance, Model, type Settings } from './model';
import { actOnInstance, actOnTask } from './model-operations';
import { Stops } from './model-stops';
import { operate, operateTask } from './operator';
import type { World } from './world';

export const STEPS = 120;
export const POOL_LIMIT = 4;
export const MIDNIGHT = Date.parse('2027-03-01T00:00+08:00');
const HOURS = { a: [1, 13], b: [3], c: [2, 14], d: [6], e: [2], f: [9, 21] };
/** Dependencies then span several slots, at an even pace or not, and several instances share them. */
const WIDE_HOURS = { ...HOURS, a: [1, 7, 13, 19, 22], c: [2, 8, 14, 20] };
/** Hours after the plan time. */
export const DEADLINES: Record<string, number> = { b: 2, c: 4, d: 1 };
export const NAMES = Object.keys(HOURS) as (keyof typeof HOURS)[];

/** The real engine and the model, given the same steps. */
export class Twins {
  readonly model = new Model(0.5);
  readonly stops = new Stops(this.model);
  private readonly numbers: number[];
  private readonly hours: typeof HOURS;

  constructor(
    readonly world: World,
    seed: number,
  ) {
    this.hours = seed % 2 === 0 ? WIDE_HOURS : HOURS;
    this.numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: STEPS * 20 });
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.numbers.pop()! % choices.length];
  }

  oneIn(count: number) {
    return this.numbers.pop()! % count === 0;
  }

  at({ time }: Instance) {
    return this.world.short(MIDNIGHT + time * HOUR);
  }

  options() {
    const scope = this.pick(['self', 'both', 'both', 'downstream'] as const);
    return {
      scope,
      latest: this.oneIn(3),
      reviveTimedOut: this.oneIn(2),
      dropBacklog: this.oneIn(3),
      keepPaused: this.oneIn(2),
      downstream: this.oneIn(2),
    };
  }

  async publish(name = this.pick(NAMES)) {
    const { tasks } = this.model;
    const online = NAMES.filter(
      (other) => other < name && tasks.has(other) && tasks.get(other)!.state !== 'offline',
    );
    const skipOnOvertime = name === 'a' || name === 'f';
    const settings: Settings = {
      upstreams: online.filter(() => this.oneIn(2)),
      onPrevious: this.oneIn(4),
      mode: this.pick(['always', 'always', 'always', 'on_failure', 'never'] as const),
      times: this.pick([0, 1, 3]),
      waitTimeout: this.pick([5, 15, 72]),
      maxActive: skipOnOvertime ? 16 : 1,
      skipOnOvertime,
      skipDelayedBy: this.pick([null, null, null, 8]),
    };
    const immediate = tasks.get(name)?.state === 'offline' || !this.oneIn(4);
    this.model.publish(name, this.hours[name], settings, immediate);
    await this.world.publish({
      [name]: {
        shell: `echo ${tasks.get(name)!.versions.length}`,
        effective: immediate ? 'immediate' : 'next_day',
        schedule: {
          cron: `0 ${this.hours[name].join()} * * *`,
          skip_on_overtime: skipOnOvertime,
          ...(settings.skipDelayedBy && { skip_delayed_by: `${settings.skipDelayedBy}h` }),
        },
        depends_on: settings.upstreams.map((task) => ({
          task,
          match: this.hours[name].length === 1 ? 'period' : 'nearest',
        })),
        depends_on_previous: settings.onPrevious,
        rerun: {
          mode: settings.mode,
          ...(settings.mode !== 'never' && { times: settings.times, interval: '2h' }),
        },
        wait_timeout: `${settings.waitTimeout}h`,
        ...(DEADLINES[name] && { sla: { duration: `${DEADLINES[name]}h` } }),
        max_active: settings.maxActive,
      },
    });
    return `publish ${name} ${JSON.stringify({ ...settings, immediate })}`;
  }

  async tick() {
    this.model.now += this.pick([1, 2, 4, 7]);
    await this.world.at(MIDNIGHT + this.model.now * HOUR);
    return `hour ${this.model.now}`;
  }

  /** Rare, because little runs for a while after one. */
  async restore() {
    if (!this.oneIn(3)) return this.tick();
    this.model.now += this.pick([0, 3, 26]);
    this.world.clock.set(MIDNIGHT + this.model.now * HOUR);
    await noticeRestore(this.world.engine, true);
    await this.world.at(this.world.clock.now());
    this.model.restore();
    this.stops.restored();
    // No worker is taken back after a restore.
    this.world.workers.clear();
    await reapLostWorkers(this.world.engine);
    for (const claim of this.world.running.splice(0))
      this.model.finish(this.twinOf(claim), false, 'worker_lost');
    return `restore at hour ${this.model.now}`;
  }

  async claim() {
    const { instances } = this.model;
    const room = POOL_LIMIT - instances.filter((instance) => instance.is('running')).length;
    const queued = instances.filter((instance) => instance.is('queued'));
    const claims = await this.world.claim();
    assert.deepEqual(
      claims.map(({ at }) => at).sort(),
      queued.slice(0, room).map((instance) => this.at(instance)),
    );
    for (const instance of claims.map((claim) => this.twinOf(claim))) {
      this.stops.checkStart(instance);
      if (instance.settings.mode === 'never') assert.equal(instance.attempts, 0);
      Object.assign(instance, { state: 'running', attempts: instance.attempts + 1 });
    }
    return 'claim';
  }

  async finish() {
    const claims = this.world.running.filter(() => !this.oneIn(4));
    const succeeded = !this.oneIn(4);
    for (const claim of claims) this.model.finish(this.twinOf(claim), succeeded);
    await this.world.finish(claims, succeeded ? null : 'exit_code');
    return `${succeeded ? 'succeed' : 'fail'} ${claims.map(({ task, at }) => `${task} ${at}`).join()}`;
  }

  async operateOnInstance() {
    // No task of the model waits for data.
    const modelled = INSTANCE_OPERATIONS.filter((name) => name !== 'probe' && name !== 'waive-wait');
    const operation = this.pick([...modelled, 'rerun', 'rerun'] as const);
    const likely = { rerun: 'ended', resume: 'paused', drop: 'paused', waive: 'pending' }[
      operation as string
    ] as keyof Instance | undefined;
    const state = { kill: 'running', 'mark-success': 'failed', 'mark-failed': 'succeeded' }[
      operation as string
    ];
    const apt = this.model.instances.filter((instance) =>
      likely ? instance[likely] : instance.state === state,
    );
    const instance = this.pick(apt.length > 0 && !this.oneIn(6) ? apt.slice(-12) : this.model.instances);
    const options = this.options();
    const { results } = await operate(
      this.world,
      operation,
      [await this.world.instance(instance.task.name, this.at(instance))],
      options,
    );
    const step = `${operation} ${instance.task.name} ${this.at(instance)} ${JSON.stringify(options)}`;
    assert.equal(!results[0].refusal, actOnInstance(this.model, operation, instance, options), step);
    if (!results[0].refusal) this.stops.toldInstance(operation, instance);
    return step;
  }

  async operateOnTask() {
    const task = this.pick([...this.model.tasks.values()]);
    const operation =
      task.state === 'paused' && !this.oneIn(5)
        ? 'start'
        : this.pick(['pause', 'pause', 'start', 'offline'] as const);
    const options = this.options();
    const { results } = await operateTask(this.world, operation, [task.name], options);
    const step = `${operation} ${task.name} ${JSON.stringify(options)}`;
    assert.equal(!results[0].refusal, actOnTask(this.model, operation, task, options), step);
    if (!results[0].refusal) this.stops.toldTask(operation, task, options.keepPaused);
    return step;
  }

  async compare() {
    this.model.settle();
    this.stops.watch();
    const real = (await this.world.instances()).map((row) =>
      [row.at, row.task, row.state, row.reason, row.version, row.attempts].join(' '),
    );
    assert.deepEqual(
      real.sort(),
      this.model.instances.map((one) =>
        [this.at(one), one.task.name, one.state, one.reason, one.version, one.attempts].join(' '),
      ),
    );
    const broken = await this.world.engine.query(
      `SELECT i.id FROM instance i JOIN version v ON v.id = i.version_id,
         LATERAL (SELECT count(*) AS active FROM instance WHERE task_id = i.task_id AND state IN ('queued', 'running')) siblings
       WHERE unmet <> (SELECT count(*) FROM ${awaitedSlots('i.id')} d WHERE NOT met) OR active > v.max_active
         OR (state = 'queued' AND (unmet > 0 OR paused OR not_before > $1))
         OR (state IN ('waiting', 'retrying') AND unmet = 0 AND not_before <= $1 AND active < v.max_active)`,
      [this.world.clock.now()],
    );
    assert.equal(JSON.stringify(broken), '[]');
  }

  twinOf({ task, at }: { task: string; at: string }) {
    return this.model.instances.find((instance) => instance.task.name === task && this.at(instance) === at)!;
  }
}
