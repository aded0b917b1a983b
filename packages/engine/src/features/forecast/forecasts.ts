import type { CriticalPath, Outlook, ProjectForecast } from '@daywheel/core/api/forecast';
import type { AtRisk } from '../alerts/at-risk';
import { criticalPath } from './critical-path';
import { Forecaster } from './forecaster';
import { backfillOutlooks, projectForecast, type Selection } from './outlooks';
import { Risks } from './risks';
import type { Source } from './source';
import { type Day, dayTimeline } from './timeline';
import { VersionFacts } from './version-facts';
import type { Visible } from './views';

/** Everything that is asked of the forecast. Questions and answers are plain data, so they can cross to a thread. */
export interface Forecasts {
  ofProject(selection: Selection, visible: Visible): Promise<ProjectForecast>;
  ofBackfills(projectId: number, visible: Visible): Promise<(Outlook & { backfill: number })[]>;
  /** A `DayTimeline` as JSON: text crosses from the thread far faster than 20,000 objects, and needs no more work. */
  timeline(day: Day): Promise<string>;
  /** Null if there is no such instance. */
  criticalPath(instanceId: number, visible: Visible): Promise<CriticalPath | null>;
  /** When the latest was made, after making one if it is due. */
  madeAt(): Promise<number>;
  /** Those that are `warned` of already stay at risk a little longer. */
  risks(warned: Set<number>): Promise<AtRisk[]>;
}

export function forecastsFrom(source: Source): Forecasts {
  const forecaster = new Forecaster(source);
  const risks = new Risks();
  const versions = new VersionFacts(source);
  return {
    ofProject: async (selection, visible) =>
      projectForecast(source, await forecaster.read(), selection, visible),
    ofBackfills: async (projectId, visible) =>
      backfillOutlooks(source, await forecaster.read(), projectId, visible),
    timeline: async (day) =>
      JSON.stringify(await dayTimeline(source, versions, await forecaster.read(), day)),
    criticalPath: (instanceId, visible) => criticalPath(source, forecaster, instanceId, visible),
    madeAt: async () => (await forecaster.latest()).at,
    risks: async (warned) => risks.of(await forecaster.latest(), warned),
  };
}
