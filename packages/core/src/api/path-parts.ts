import type { PathLeg } from './forecast';

/** Where an instance's time goes, in order. */
export const PATH_PARTS = ['upstreams', 'queueing', 'running'] as const;
export type PathPart = (typeof PATH_PARTS)[number];

/** The waits of an instance that is running are over, and so are facts. */
export function isForecastPart({ isForecast, state }: PathLeg, part: PathPart): boolean {
  return isForecast && (part === 'running' || state !== 'running');
}
