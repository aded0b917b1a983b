import type { Job } from '@daywheel/core/forecast/job';
import { isAtRisk } from '@daywheel/core/forecast/risk';
import { SECOND } from '@daywheel/core/time/duration';
import { type AtRisk, reportAtRisk, warnedInstances } from '../alerts/at-risk';
import { NO_WORKER_GRACE } from '../alerts/conditions';
import type { Engine } from '../engine';
import type { Duty } from '../scheduler/duty';
import type { Forecast } from './forecast';
import { Forecaster } from './forecaster';

/** Turns forecasts into alerts. */
export class Warnings {
  /** When each pool was first seen without a worker. */
  private workerless = new Map<string, number>();

  async report(engine: Engine, forecast: Forecast): Promise<void> {
    const warned = await warnedInstances(engine);
    const seen = this.workerless;
    this.workerless = new Map();
    const risks = [...forecast.responsible]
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
    await reportAtRisk(engine, risks);
  }
}

/** With no deadline pending, a round costs one look at an index. */
export function watchDeadlines(): Duty {
  const warnings = new Warnings();
  let reported: number | 'no deadlines' | undefined;
  return {
    name: 'early warning',
    every: 10 * SECOND,
    async run(engine) {
      const [next] = await engine.query<{ at: number | null }>('SELECT min(sla_at) AS at FROM instance');
      const forecast = next!.at === null ? null : await Forecaster.of(engine).latest();
      const state = forecast?.at ?? 'no deadlines';
      if (state !== reported) await (forecast ? warnings.report(engine, forecast) : reportAtRisk(engine, []));
      reported = state;
      return forecast ? 3 * SECOND : Infinity;
    },
  };
}
