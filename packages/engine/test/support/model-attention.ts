import assert from 'node:assert/strict';
import { HOUR } from '@daywheel/core/time/duration';
import { causesOn } from './attention';
import { admin } from './engine';
import type { Instance } from './model';
import { DEADLINES, MIDNIGHT, type Twins } from './twins';

/** The tasks are in Shanghai. Their project's day begins this many hours after theirs. */
const LAGS = { 'Asia/Shanghai': 0, UTC: 8, 'Etc/GMT-12': -4 };

/** Says what an operator must be told, from the model alone and with none of the diagnosis's rules. */
export class Onlooker {
  private readonly failedAt = new Map<Instance, number>();
  private readonly deadlines = new Map<Instance, 'missed' | 'let go'>();

  constructor(private readonly twins: Twins) {}

  /** Call it after every step. */
  watch() {
    const { instances, now } = this.twins.model;
    for (const instance of instances) {
      if (!instance.is('failed')) this.failedAt.delete(instance);
      else if (!this.failedAt.has(instance)) this.failedAt.set(instance, now);

      const hasPassed = now > instance.time + (DEADLINES[instance.task.name] ?? Infinity);
      if (instance.is('succeeded', 'skipped')) this.deadlines.set(instance, 'let go');
      else if (hasPassed && !this.deadlines.has(instance))
        this.deadlines.set(instance, instance.paused && !instance.is('running') ? 'let go' : 'missed');
    }
  }

  /** Each of today's unhealthy instances is listed, or waits for one that is, and no healthy one is listed. */
  async check() {
    const { world, model } = this.twins;
    const [zone, lag] = Object.entries(LAGS)[Math.floor(model.now) % 3];
    const dayAt = (hour: number) => Math.floor((hour - lag) / 24);
    const date = new Date(Date.UTC(2027, 2, 1 + dayAt(model.now))).toISOString().slice(0, 10);
    const causes = await causesOn(world, date, admin, zone);
    const hourOf = (time = '') => (Date.parse(time) - MIDNIGHT) / HOUR;

    const isListed = (task: string, hour: number) =>
      causes.some(
        (cause) =>
          cause.task === task && hourOf(cause.planTime) <= hour && hour <= hourOf(cause.lastPlanTime),
      );
    const isTold = ({ task, time, awaits, pending, reason }: Instance): boolean =>
      isListed(task.name, time) ||
      ((pending || reason === 'wait_timeout') &&
        awaits.some(
          ({ met, slot, task: upstream, instance }) =>
            !met && (instance ? isTold(instance) : isListed(upstream, Number(slot.split(' ')[1]))),
        ));
    const isToday = (hour = NaN) => dayAt(hour) === dayAt(model.now);
    const isUnhealthy = (instance: Instance) => {
      if (instance.is('failed')) return isToday(instance.time) || isToday(this.failedAt.get(instance));
      if (instance.is('paused')) return isToday(instance.time) && instance.time <= model.now;
      return !instance.ended && (instance.retries > 0 || this.deadlines.get(instance) === 'missed');
    };
    const untold = model.instances.filter((instance) => isUnhealthy(instance) && !isTold(instance));
    const label = (instance: Instance) =>
      `${instance.task.name} ${this.twins.at(instance)} ${instance.state}`;
    assert.deepEqual(untold.map(label), [], `Not shown on ${date} in ${zone}: ${untold.map(label).join()}`);

    for (const { kind, task, planTime, text } of causes) {
      const instance = model.instances.find((one) => one.task.name === task && one.time === hourOf(planTime));
      const isWell =
        instance && (instance.is('succeeded') || (instance.is('waiting') && instance.time > model.now));
      assert.ok(!isWell && (kind !== 'failing' || instance!.retries > 0), `A false alarm: ${text}`);
    }
  }
}
