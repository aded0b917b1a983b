import { randomUUID } from 'node:crypto';
import { watchConditions } from '../alerts/conditions';
import { alertUpkeep } from '../alerts/upkeep';
import { backfills } from '../backfill/batches';
import { reapLostWorkers } from '../dispatch/leases';
import type { Engine } from '../engine';
import { generation } from '../generation/generate';
import { noticeRestore } from '../restore/notice';
import { discountDowntime } from './downtime';
import { type Duty, repeat } from './duty';
import { RENEW_LEAD_MS, resign, tryToLead } from './election';
import { tally } from './fold-tally';
import { watchTimers } from './timers';
import { wakePools } from './wake-pools';

const DUTIES: Duty[] = [
  generation,
  backfills,
  tally,
  alertUpkeep,
  { name: 'lost workers', every: 10_000, run: reapLostWorkers },
  // A quick failover leaves no downtime to notice, and must not be taken for a restore after a later one.
  { name: 'failovers', every: 60_000, run: (engine) => noticeRestore(engine) },
  { name: 'queue repair', every: 10_000, run: wakePools },
];

export interface Scheduler {
  isLeader(): boolean;
  close(): Promise<void>;
}

/** Stands for election, and runs the duties while it leads. `moreDuties` are those that need more than an engine. */
export function startScheduler(engine: Engine, moreDuties: Duty[] = []): Scheduler {
  const candidate = randomUUID();
  let leading = false;
  const loops = [watchTimers(), ...DUTIES, watchConditions(), ...moreDuties].map((duty) =>
    repeat(engine, duty, () => leading),
  );

  const stand = async (): Promise<void> => {
    await discountDowntime(engine);
    const led = leading;
    leading = await tryToLead(engine, candidate);
    if (leading !== led) engine.log.info({ leading }, 'the lead changed');
    if (leading && !led) for (const loop of loops) loop.nudge();
  };
  const election = repeat(engine, { name: 'election', every: RENEW_LEAD_MS, run: stand }, () => true);

  return {
    isLeader: () => leading,
    close: async () => {
      await Promise.all([election, ...loops].map((loop) => loop.stop()));
      await resign(engine, candidate).catch((err: unknown) =>
        engine.log.warn({ err }, 'could not give up the lead'),
      );
    },
  };
}
