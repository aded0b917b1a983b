import type { Timing } from '@daywheel/core/schedule/schedule';
import { publishOnto, type Takeover } from '@daywheel/core/schedule/takeover';
import type { Timeline } from '@daywheel/core/schedule/timeline';

export type PublishOnto = typeof publishOnto;

export const NO_TIMELINE: Timeline = [];

/** As `publishOnto`, but tasks that share a timeline and a timing share the result too. A large push has many. */
export function sharingTimelines(): PublishOnto {
  const known = new Map<Timing | null, { timeline: Timeline; terms: string; takeover: Takeover }>();
  return (timeline, publication) => {
    const { timing, version, mode, now, skipMissed, isOff } = publication;
    const terms = `${version} ${mode} ${now} ${skipMissed} ${isOff}`;
    const last = known.get(timing);
    if (last?.timeline === timeline && last.terms === terms) return last.takeover;
    const takeover = publishOnto(timeline, publication);
    known.set(timing, { timeline, terms, takeover });
    return takeover;
  };
}
