import type { Actor } from '@daywheel/core/actor';
import type { Effects } from '@daywheel/core/api/operations';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { OPERATION_REFUSALS, type OperationRefusal } from '@daywheel/core/lifecycle/operations';
import { MAX_BULK_ITEMS } from '@daywheel/core/limits';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../database/connection';
import type { Tx } from '../database/transaction';
import type { Engine } from '../engine';
import { refOf, sampleOf, type Subject } from './subjects';

export interface Context {
  db: Queryable;
  now: number;
  actor: Actor;
}

export interface Excluded {
  instance: Subject;
  refusal: OperationRefusal;
}

/** What an operation would do, worked out without changing anything, and the way to do it. */
export interface Plan {
  touched: Subject[];
  killed?: number;
  outdated?: number;
  excluded?: Excluded[];
  stale?: Subject[];
  timedOut?: Subject[];
  apply(tx: Tx, cause: Cause): Promise<unknown>;
}

interface Order {
  actor: Actor;
  cause: Cause['cause'];
  comment?: string;
  dryRun: boolean;
}

/**
 * A preview takes no lock. The real thing plans again under it, so of two operators acting at once the second
 * sees what the first did, and is refused.
 */
export async function carryOut<Outcome>(
  engine: Engine,
  { actor, cause, comment, dryRun }: Order,
  prepare: (context: Context) => Promise<{ plan: Plan; outcome: Outcome }>,
): Promise<Outcome & Effects> {
  const { plan, outcome } = dryRun
    ? await prepare({ db: engine, now: engine.clock.now(), actor })
    : await engine.transact(async (tx) => {
        const prepared = await prepare({ db: tx, now: tx.now, actor });
        await prepared.plan.apply(tx, { cause, actor: actor.name, comment: comment || undefined });
        return prepared;
      });
  return { ...outcome, ...effectsOf(plan, actor) };
}

function effectsOf(plan: Plan, actor: Actor): Effects {
  const { touched, killed = 0, outdated = 0, excluded = [], stale = [], timedOut = [] } = plan;
  const list = (instances: Subject[]): Effects['touched'] => sampleOf(instances, (one) => refOf(one, actor));
  return {
    touched: list(touched),
    killed,
    outdated,
    excluded: sampleOf(excluded, ({ instance, refusal }) => ({
      ...refOf(instance, actor),
      refusal: actor.has('viewer', instance.projectId) ? refusal : 'no_role',
    })),
    stale: list(stale),
    timedOut: list(timedOut),
  };
}

export interface Verdict {
  refusal: OperationRefusal | null;
  message: string | null;
}

export function verdictOf(refusal: OperationRefusal | null): Verdict {
  return { refusal, message: refusal && OPERATION_REFUSALS[refusal] };
}

/** For an operation on one item, whose refusal is the whole answer. */
export function throwIfRefused({ refusal, message }: Verdict, subject: string): void {
  if (refusal === null) return;
  const kind = refusal === 'not_found' ? refusal : refusal === 'no_role' ? 'forbidden' : 'conflict';
  throw new Refusal(kind, `${subject}: ${message}`);
}

export function refuseIfTooMany(chosen: unknown[], noun: string): void {
  if (chosen.length <= MAX_BULK_ITEMS) return;
  throw new Refusal('too_large', `The filter matches more than ${MAX_BULK_ITEMS} ${noun}. Narrow it.`);
}
