import { MINUTE } from '@daywheel/core/time/duration';

/** The summaries are made in the background, which no event announces. */
export const TREND_QUERY = { live: false, keepPrevious: true, every: MINUTE };
