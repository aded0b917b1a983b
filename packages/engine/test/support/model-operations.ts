import type { Instance, Model, Task } from './model';

export interface Options {
  scope: 'self' | 'downstream' | 'both';
  latest: boolean;
  reviveTimedOut: boolean;
  dropBacklog: boolean;
  keepPaused: boolean;
  downstream: boolean;
}

const forbids = (mode: string, instance: Instance) =>
  (mode === 'never' && instance.attempts > 0) || (mode !== 'always' && instance.is('succeeded'));

function mayRunAgain(instance: Instance, latest: boolean) {
  const { versions } = instance.task;
  const isNewer = latest && instance.attempts > 0 && instance.version < versions.length;
  if (isNewer && forbids(versions.at(-1)!.mode, instance)) return false;
  return instance.pending || !forbids(instance.settings.mode, instance);
}

function below(
  model: Model,
  roots: Instance[],
  latest: boolean,
  passes: (other: Instance) => boolean = () => true,
) {
  const waitingFor = (upstream: Instance) =>
    model.instances.filter(
      (other) =>
        other.awaits.some(({ own, instance }) => own === upstream || instance === upstream) &&
        other.task.state !== 'offline' &&
        (!other.is('skipped') || other.reason === 'delayed') &&
        mayRunAgain(other, latest) &&
        passes(other),
    );
  const found = new Set(roots.flatMap(waitingFor));
  for (const instance of found) for (const next of waitingFor(instance)) found.add(next);
  return [...found];
}

function timedOutBelow(model: Model, roots: Instance[]) {
  const waits = (other: Instance) =>
    (other.pending || other.reason === 'wait_timeout') && Math.max(other.time, other.retryAt) <= model.now;
  return below(model, roots, false, waits).filter((other) => other.is('failed'));
}

function rerun(model: Model, members: Instance[], latest = false) {
  for (const member of members) {
    for (const { slot, instance } of member.awaits)
      if (members.includes(instance!)) member.waived.delete(slot);
    if (latest) model.pin(member, member.task.versions.length);
    member.waitSince = model.now;
    member.calledOff = false;
    if (member.task.state === 'paused') member.pauses.add('task');
    if (member.is('running')) member.stopFor = 'rerun';
    if (member.ended) model.reset(member);
  }
}

function lift(model: Model, instance: Instance, reasons: ('task' | 'operator' | 'restore')[]) {
  for (const reason of reasons) if (instance.pauses.delete(reason)) instance.waitSince = model.now;
}

/** Returns whether the operation was allowed. */
export function actOnInstance(model: Model, operation: string, instance: Instance, options: Options) {
  const { scope, latest } = options;
  const timedOut = options.reviveTimedOut ? timedOutBelow(model, [instance]) : [];
  const unmet = instance.awaits.filter(({ met }) => !met).map(({ task }) => task);
  const isHeld = instance.is('paused') && instance.pauses.has('restore');
  const rules: Record<string, [allowed: boolean, effect: () => unknown]> = {
    rerun: [
      instance.ended && (scope === 'downstream' || mayRunAgain(instance, latest)),
      () => {
        const others = scope === 'self' ? [] : below(model, [instance], latest);
        rerun(model, scope === 'downstream' ? others : [instance, ...others], latest);
        if (scope === 'self') rerun(model, timedOut);
      },
    ],
    pause: [!instance.paused, () => instance.pauses.add('operator')],
    resume: [
      instance.paused,
      () => lift(model, instance, instance.pauses.has('restore') ? ['restore'] : ['task', 'operator']),
    ],
    kill: [
      instance.is('running', 'queued', 'retrying') && instance.stopFor !== 'kill',
      () => (instance.is('running') ? (instance.stopFor = 'kill') : instance.become('failed', 'killed')),
    ],
    drop: [isHeld, () => instance.become('skipped', 'dropped')],
    'mark-success': [
      instance.is('failed') || isHeld,
      () => [instance.become('succeeded'), rerun(model, timedOut)],
    ],
    'mark-failed': [instance.is('succeeded'), () => instance.become('failed', 'marked')],
    waive: [
      instance.pending && unmet.length > 0,
      () =>
        instance.awaits
          .filter(({ task }) => unmet.includes(task))
          .map(({ slot }) => instance.waived.add(slot)),
    ],
  };
  const [allowed, effect] = rules[operation];
  if (allowed) effect();
  return allowed;
}

function start(model: Model, task: Task, { dropBacklog, keepPaused, reviveTimedOut }: Options) {
  task.state = 'scheduling';
  for (const instance of model.of(task)) lift(model, instance, keepPaused ? ['task'] : ['task', 'operator']);
  const waiting = model.of(task).filter((instance) => instance.is('paused') && !instance.paused);
  const dropped = waiting.filter(({ time }) => dropBacklog && time <= model.now);
  const timedOut = timedOutBelow(
    model,
    waiting.filter((instance) => !dropped.includes(instance)),
  );
  for (const instance of dropped) instance.become('skipped', 'dropped');
  if (reviveTimedOut) rerun(model, timedOut);
}

function goOffline(model: Model, task: Task, withDownstream: boolean) {
  const going = new Set([task]);
  for (const { name } of going) {
    for (const other of model.tasks.values()) {
      if (other.state !== 'offline' && other.versions.at(-1)!.upstreams.includes(name)) going.add(other);
    }
  }
  if (going.size > 1 && !withDownstream) return false;
  for (const gone of going) {
    gone.state = 'offline';
    gone.takeovers.push({ from: model.now, version: null });
    for (const instance of model.of(gone)) {
      if (instance.pending) instance.become('skipped', 'offline');
      if (!instance.is('running')) continue;
      instance.calledOff = true;
      instance.pauses.delete('task');
      if (instance.stopFor) instance.stopFor = 'kill';
    }
  }
  return true;
}

/** Returns whether the operation was allowed. */
export function actOnTask(model: Model, operation: string, task: Task, options: Options) {
  if (operation === 'offline') return task.state !== 'offline' && goOffline(model, task, options.downstream);
  if (task.state !== (operation === 'start' ? 'paused' : 'scheduling')) return false;
  if (operation === 'start') start(model, task, options);
  else {
    task.state = 'paused';
    for (const instance of model.of(task)) if (!instance.ended) instance.pauses.add('task');
  }
  return true;
}
