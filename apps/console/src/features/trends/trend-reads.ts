import type { InputOf } from '@daywheel/core/api/client';
import { MINUTE } from '@daywheel/core/time/duration';
import type { Ranking } from '@daywheel/core/trends/rankings';
import { matchPath } from 'react-router';
import { prefetch } from '../../api/hooks';

export const PAGE_SIZE = 10;
export const USUAL = { by: 'duration', days: 30 } as const;

/** The summaries are made in the background, which no event announces. */
export const TREND_QUERY = { live: false, keepPrevious: true, every: MINUTE };

const LASTS = 5000;

export function rankingInput(
  project: string,
  { by, days }: { by: Ranking; days: number },
  page = 1,
): InputOf<'GET /projects/:project/trends/tasks'> {
  return { params: { project }, query: { by, days, offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE } };
}

/** Where the console opens on Trends, asks for the first ranking while React is still starting. */
export function prefetchTrends(pathname: string, search: string): void {
  const project = matchPath('/projects/:project/trends', pathname)?.params.project;
  if (!project || search) return;
  void prefetch('GET /projects/:project/trends/tasks', rankingInput(project, USUAL), LASTS);
}
