import type { CriticalPath } from '@daywheel/core/api/forecast';
import { isBlocked, type Leg } from '@daywheel/core/forecast/job';
import { pathTo } from '@daywheel/core/forecast/path';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { MAX_PATH_LENGTH } from '@daywheel/core/limits';
import type { Queryable } from '../../database/connection';
import type { Forecaster } from './forecaster';
import { readLegs, traceBack } from './past';
import { Views, type Visible } from './views';

async function forecastLeg(forecaster: Forecaster, leg: Leg): Promise<Leg> {
  const job = (await forecaster.read()).byId.get(leg.id!);
  return job ?? Object.assign(leg, { cause: { kind: 'not_covered', root: leg } });
}

/** The chain of last upstreams that ends in this instance: from history as far as it goes, and then forecast. */
export async function criticalPath(
  db: Queryable,
  forecaster: Forecaster,
  id: number,
  visible: Visible,
): Promise<CriticalPath | null> {
  const [soFar] = await readLegs(db, forecaster.durations, [{ id, until: Number.MAX_SAFE_INTEGER }]);
  if (!soFar) return null;
  const isOver = hasEnded(soFar.state!);
  const last = isOver ? soFar : await forecastLeg(forecaster, soFar);
  if (!isBlocked(last)) await traceBack(db, forecaster.durations, [last]);

  const path = pathTo(last);
  const legs = path.slice(-MAX_PATH_LENGTH);
  const views = await Views.of(db, visible, legs);
  return {
    legs: legs.map((leg) => views.leg(leg)),
    truncated: path.length > legs.length,
    outlook: isOver ? null : views.outlook(last),
  };
}
