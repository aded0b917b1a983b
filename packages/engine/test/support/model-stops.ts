import assert from 'node:assert/strict';
import type { Instance, Model, Task } from './model';

/** Remembers only what operators have said, and knows none of the rules by which a pause is kept or lifted. */
export class Stops {
  private readonly pausedByHand = new Set<Instance>();
  /** Told to run by name, since its task was stopped. */
  private readonly excepted = new Set<Instance>();
  private restoredAt = -Infinity;
  /** Resumed, or seen to have ended, since the last restore. */
  private readonly decided = new Set<Instance>();

  constructor(private readonly model: Model) {}

  toldInstance(operation: string, instance: Instance) {
    if (operation === 'pause') this.pausedByHand.add(instance);
    if (operation === 'rerun' && instance.task.state === 'offline') this.excepted.add(instance);
    if (operation !== 'resume') return;
    this.pausedByHand.delete(instance);
    this.excepted.add(instance);
    this.decided.add(instance);
  }

  toldTask(operation: string, task: Task, keepPaused: boolean) {
    for (const instance of this.model.of(task)) {
      this.excepted.delete(instance);
      if (operation === 'start' && !keepPaused) this.pausedByHand.delete(instance);
    }
  }

  restored() {
    this.restoredAt = this.model.now;
    this.decided.clear();
  }

  /** Call it after every step. */
  watch() {
    for (const instance of this.model.instances) {
      if (instance.ended) this.decided.add(instance);
    }
  }

  checkStart(instance: Instance) {
    const name = `${instance.task.name} of hour ${instance.time} started`;
    assert.ok(!this.pausedByHand.has(instance), `${name}, although it was paused`);
    assert.ok(
      instance.task.state === 'scheduling' || this.excepted.has(instance),
      `${name}, although its task is ${instance.task.state}`,
    );
    assert.ok(
      instance.time > this.restoredAt || this.decided.has(instance),
      `${name} after a restore, unasked`,
    );
  }
}
