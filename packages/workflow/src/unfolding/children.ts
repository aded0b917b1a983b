import { MAX_STEPS, MAX_UNFOLDED_LENGTH } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

import { type Config, configOf, isEmpty, stringsIn, withoutKeys } from '../config';
import type { Parallel } from '../operators/controls';
import { CHECK_STEP, isTrue } from '../step';

export type NamedStep = [name: string, step: Config];

/** A step that is about to become an instance. Siblings refer to each other by their place in the list. */
export interface ChildStep {
  name: string;
  config: Config;
  exports: Config;
  /** The siblings that must succeed first. */
  after: number[];
  /** The siblings whose stored values it reads. Null for all before it. */
  sees: number[] | null;
}

export interface Unfolding {
  children: ChildStep[];
  /** How many may be under way at once. */
  limit: number | null;
}

export const TOO_MANY_STEPS = msg('run_too_many_steps', { limit: MAX_STEPS });

export function childOf([name, step]: NamedStep, after: number[], sees: number[] | null): ChildStep {
  return {
    name,
    config: withoutKeys(step, (key) => key === '_export'),
    exports: configOf(step._export),
    after,
    sees,
  };
}

/** Puts steps in the order that `_parallel`, `_after` and `_background` ask for. `steps` may be endless. */
export function arrange(steps: Iterable<NamedStep>, parallel: Parallel): Unfolding {
  const place = parallel ? inParallel() : inOrder();
  const children: ChildStep[] = [];
  let [count, length] = [0, 0];
  for (const step of steps) {
    if (++count > MAX_STEPS) throw new Refusal('too_large', TOO_MANY_STEPS);
    if (isTrue(step[1]._disable)) continue;
    const child = place(step, children);
    length += JSON.stringify(child).length;
    if (length > MAX_UNFOLDED_LENGTH) {
      throw new Refusal('too_large', msg('steps_too_long', { limit: MAX_UNFOLDED_LENGTH }));
    }
    children.push(child);
  }
  return { children, limit: (typeof parallel === 'object' && parallel.limit) || null };
}

/** `_check` runs last, once the step and all under it have succeeded. */
export function withCheck(unfolding: Unfolding, step: Config): Unfolding {
  const check = configOf(step._check);
  return isEmpty(check) || isTrue(check._disable) ? unfolding : withLast(unfolding, [CHECK_STEP, check]);
}

/** Adds a step that waits for all the others. */
export function withLast({ children, limit }: Unfolding, step: NamedStep): Unfolding {
  return { children: [...children, childOf(step, [...children.keys()], null)], limit };
}

type Placer = (step: NamedStep, earlier: ChildStep[]) => ChildStep;

function inOrder(): Placer {
  let awaited: number[] = [];
  return (step, earlier) => {
    if (isTrue(step[1]._background)) {
      awaited.push(earlier.length);
      return childOf(step, [], []);
    }
    const after = awaited;
    awaited = [earlier.length];
    return childOf(step, after, null);
  };
}

function inParallel(): Placer {
  const positions = new Map<string, number>();
  return (step, earlier) => {
    const after = [...new Set(stringsIn(step[1]._after))].flatMap((name) => positions.get(name) ?? []);
    const sees = new Set(after.flatMap((position) => [...(earlier[position]?.sees ?? []), position]));
    positions.set(step[0], earlier.length);
    return childOf(step, after, [...sees]);
  };
}
