// The scheduling rules once more, in memory and with none of the product's code. Times are hours from a midnight.

export interface Settings {
  upstreams: string[];
  onPrevious: boolean;
  mode: 'always' | 'on_failure' | 'never';
  times: number;
  waitTimeout: number;
  maxActive: number;
  skipOnOvertime: boolean;
  skipDelayedBy: number | null;
}

export interface Task {
  name: string;
  /** With one it waits for all of its upstreams' day; with two, for the nearest slot. */
  hours: number[];
  state: 'scheduling' | 'paused' | 'offline';
  versions: Settings[];
  takeovers: { from: number; version: number | null }[];
}

export class Instance {
  state = 'waiting';
  reason: string | null = null;
  attempts = 0;
  retries = 0;
  retryAt = 0;
  isRerun = false;
  stopFor: 'kill' | 'rerun' | null = null;
  pauses = new Set<'task' | 'operator' | 'restore'>();
  calledOff = false;
  /** Slots, as `task hour`. */
  waived = new Set<string>();
  /** Kept as it was once the instance has started. */
  awaits: { slot: string; task: string; own?: Instance; instance?: Instance; met: boolean }[] = [];

  constructor(
    readonly task: Task,
    readonly time: number,
    public version: number,
    public waitSince: number,
  ) {}

  get paused() {
    return this.pauses.size > 0;
  }

  get settings() {
    return this.task.versions[this.version - 1];
  }

  is(...states: string[]) {
    return states.includes(this.state);
  }

  get ended() {
    return this.is('succeeded', 'failed', 'skipped');
  }

  get pending() {
    return !this.ended && !this.is('running');
  }

  become(state: string, reason: string | null = null) {
    Object.assign(this, { state, reason });
    if (this.ended) this.pauses = new Set(this.pauses.has('operator') ? ['operator'] : []);
  }
}

const midnightBefore = (time: number) => Math.floor(time / 24) * 24;

export class Model {
  readonly tasks = new Map<string, Task>();
  instances: Instance[] = [];
  private restoredAt = -Infinity;

  constructor(public now: number) {}

  publish(name: string, hours: number[], settings: Settings, immediate: boolean) {
    const task: Task = this.tasks.get(name) ?? {
      name,
      hours,
      state: 'scheduling',
      versions: [],
      takeovers: [],
    };
    this.tasks.set(name, task);
    const from = immediate ? this.now : midnightBefore(this.now) + 24;
    const version = task.versions.push(settings);
    task.takeovers.push({ from, version });
    if (task.state === 'offline') task.state = 'scheduling';
    for (const instance of this.of(task).filter(({ time }) => time >= from)) {
      if (instance.reason === 'offline' && instance.attempts === 0)
        Object.assign(instance, { state: 'waiting', reason: null });
      if (instance.pending) this.pin(Object.assign(instance, { isRerun: false }), version);
    }
  }

  pin(instance: Instance, version: number) {
    instance.version = version;
    const kept = new Set(this.awaitedBy(instance).map(({ slot }) => slot));
    instance.waived = new Set([...instance.waived].filter((slot) => kept.has(slot)));
  }

  restore() {
    this.restoredAt = this.now;
    for (const instance of this.instances)
      if (!instance.ended && instance.time <= this.now) instance.pauses.add('restore');
  }

  of(task: Task) {
    return this.instances.filter((instance) => instance.task === task);
  }

  finish(instance: Instance, succeeded: boolean, failure = 'exit_code') {
    const { stopFor, settings } = instance;
    instance.stopFor = null;
    if (stopFor === 'rerun') this.reset(instance);
    else if (stopFor === 'kill') instance.become('failed', 'killed');
    else if (succeeded) instance.become('succeeded');
    else if (instance.calledOff || settings.mode === 'never' || instance.retries >= settings.times)
      instance.become('failed', failure);
    else Object.assign(instance, { state: 'retrying', retries: instance.retries + 1, retryAt: this.now + 2 });
  }

  reset(instance: Instance) {
    Object.assign(instance, {
      state: 'waiting',
      reason: null,
      retries: 0,
      retryAt: 0,
      isRerun: true,
      waitSince: this.now,
    });
  }

  /** Generates what is due, then applies the rules until nothing changes. */
  settle() {
    this.generate();
    const snapshot = () => this.instances.map(({ state }) => state).join();
    let before;
    do {
      before = snapshot();
      for (const instance of this.instances) {
        if (instance.pending || instance.reason === 'wait_timeout')
          instance.awaits = this.awaitedBy(instance);
      }
      for (const instance of this.instances) if (instance.pending) this.withdraw(instance);
      for (const instance of this.instances) if (instance.is('waiting', 'retrying')) this.admit(instance);
    } while (before !== snapshot());
  }

  private generate() {
    const horizon = midnightBefore(this.now + 2) + 24;
    for (const task of this.tasks.values()) {
      const existing = new Set(this.of(task).map(({ time }) => time));
      for (let time = 0; time < horizon; time++) {
        const version = task.takeovers.findLast(({ from }) => from <= time)?.version;
        if (!version || !task.hours.includes(time % 24) || existing.has(time)) continue;
        const instance = new Instance(task, time, version, this.now);
        if (task.state === 'paused') instance.pauses.add('task');
        if (time <= this.restoredAt) instance.pauses.add('restore');
        this.instances.push(instance);
      }
    }
    this.instances.sort((a, b) => a.time - b.time || a.task.name.localeCompare(b.task.name));
  }

  private awaitedBy({ task, time, settings, waived }: Instance): Instance['awaits'] {
    const day = midnightBefore(time);
    const found = settings.upstreams.flatMap((name) => {
      const upstream = this.tasks.get(name)!;
      const today = upstream.hours.map((hour) => day + hour);
      const nearest = [...today.map((at) => at - 24), ...today].findLast((at) => at <= time)!;
      return (task.hours.length === 1 ? today : [nearest]).map((at) => {
        const own = this.of(upstream).find((other) => other.time === at);
        const next = this.of(upstream).find((other) => other.time > at && !other.is('skipped'));
        return {
          slot: `${name} ${at}`,
          task: name,
          own,
          instance: own?.reason === 'overtime' ? (next ?? own) : own,
        };
      });
    });
    const earlier = this.of(task).filter((other) => other.time < time);
    const previous = earlier.findLast((other) => !other.is('skipped')) ?? earlier.at(-1);
    if (settings.onPrevious && previous)
      found.push({ slot: 'previous', task: task.name, own: earlier.at(-1), instance: previous });
    return found.map(({ slot, task, own, instance }) => {
      const isFirst = slot === 'previous' && instance!.is('skipped');
      return {
        slot,
        task,
        own,
        instance,
        met: isFirst || waived.has(slot) || instance?.state === 'succeeded',
      };
    });
  }

  /** Pauses, gives up, or goes back to waiting. */
  private withdraw(instance: Instance) {
    const { time, settings, retries, isRerun, waitSince } = instance;
    const skipAt = isRerun || retries > 0 ? Infinity : time + (settings.skipDelayedBy ?? Infinity);
    const timeoutAt = retries > 0 ? Infinity : Math.max(time, waitSince) + settings.waitTimeout;
    if (instance.paused) instance.become('paused');
    else if (this.now > skipAt && skipAt < timeoutAt) instance.become('skipped', 'delayed');
    else if (this.now >= timeoutAt) instance.become('failed', 'wait_timeout');
    else if (instance.is('paused') || instance.awaits.some(({ met }) => !met))
      instance.become(retries > 0 ? 'retrying' : 'waiting');
  }

  private admit(instance: Instance) {
    const { task, time, settings, retries, isRerun } = instance;
    if (this.now < Math.max(time, instance.retryAt) || instance.awaits.some(({ met }) => !met)) return;
    const overtime = this.of(task).some(
      (other) => other.time < time && other.is('queued', 'running', 'retrying'),
    );
    const active = this.of(task).filter((other) => other.is('queued', 'running')).length;
    if (settings.skipOnOvertime && overtime && !isRerun && retries === 0)
      instance.become('skipped', 'overtime');
    else if (active < settings.maxActive) instance.become('queued');
  }
}
