import type { Job } from '@daywheel/core/forecast/job';
import { isAtRisk } from '@daywheel/core/forecast/risk';
import { NO_WORKER_GRACE } from '../../scheduling/dispatch/pools';
import type { AtRisk } from '../alerts/at-risk';
import type { Forecast } from './forecast';

/** Picks from each forecast what is to be warned of. */
export class Risks {
  /** When each pool was first seen without a worker. */
  private workerless = new Map<string, number>();

  of(forecast: Forecast, warned: Set<number>): AtRisk[] {
    const seen = this.workerless;
    this.workerless = new Map();
    return [...forecast.responsible]
      .filter(([job]) => isAtRisk(job, warned.has(job.id!)))
      .map(([job, responsible]): AtRisk => {
        const pool = job.cause?.kind === 'no_worker' ? (job.cause.root as Job).pool : null;
        if (pool !== null) this.workerless.set(pool, seen.get(pool) ?? forecast.at);
        const mayBeRestarting = pool !== null && forecast.at < this.workerless.get(pool)! + NO_WORKER_GRACE;
        return {
          instanceId: job.id!,
          expectedAt: job.cause ? null : job.end,
          responsibleTaskId: responsible.taskId,
          // Its own failure has an alert already.
          isTentative: mayBeRestarting || job.state === 'failed',
        };
      });
  }
}
