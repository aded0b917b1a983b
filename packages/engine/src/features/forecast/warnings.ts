import { SECOND } from '@daywheel/core/time/duration';
import type { Duty } from '../../runtime/duty';
import { reportAtRisk, warnedInstances } from '../alerts/at-risk';
import type { Forecasts } from './forecasts';

/** Turns forecasts into alerts. With no deadline pending, a round costs one look at an index. */
export function watchDeadlines(forecasts: Forecasts): Duty {
  let reported: number | null | undefined;
  return {
    name: 'early warning',
    every: 10 * SECOND,
    async run(engine) {
      const [next] = await engine.query<{ at: number | null }>('SELECT min(sla_at) AS at FROM instance');
      const madeAt = next!.at === null ? null : await forecasts.madeAt();
      if (madeAt !== reported) {
        await reportAtRisk(
          engine,
          madeAt === null ? [] : await forecasts.risks(await warnedInstances(engine)),
        );
      }
      reported = madeAt;
      return madeAt === null ? Infinity : 3 * SECOND;
    },
  };
}
