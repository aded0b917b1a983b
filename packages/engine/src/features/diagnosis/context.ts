import type { Actor } from '@daywheel/core/actor';
import type { Facts } from '@daywheel/core/api/finding-text';
import type { Queryable } from '../../database/connection';
import type { Engine } from '../../runtime/engine';
import { type PoolLoad, readPoolLoads } from '../../scheduling/dispatch/pools';

export interface DiagnosisContext {
  db: Queryable;
  now: number;
  actor: Actor;
  poolOf: (name: string) => PoolLoad;
  /** How long after the end of its lease a worker is given up. */
  grace: number;
  /** The last errors of some instances, read ahead. */
  errors?: Map<number, Partial<Facts>>;
}

export async function openDiagnosis(engine: Engine, actor: Actor): Promise<DiagnosisContext> {
  return {
    db: engine,
    now: engine.clock.now(),
    actor,
    grace: engine.leases.grace,
    poolOf: (await readPoolLoads(engine)).of,
  };
}
