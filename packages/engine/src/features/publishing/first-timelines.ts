import type { Timing } from '@daywheel/core/schedule/schedule';
import { publishOnto, type Takeover } from '@daywheel/core/schedule/takeover';

export type PublishOnto = typeof publishOnto;

/** As `publishOnto`, but new tasks that share a timing get one timeline between them. A large push has many. */
export function sharingFirstTimelines(): PublishOnto {
  const known = new Map<Timing | null, { terms: string; takeover: Takeover }>();
  return (timeline, publication) => {
    if (timeline.length > 0) return publishOnto(timeline, publication);
    const { timing, version, mode, now, skipMissed } = publication;
    const terms = `${version} ${mode} ${now} ${skipMissed}`;
    if (known.get(timing)?.terms !== terms)
      known.set(timing, { terms, takeover: publishOnto(timeline, publication) });
    return known.get(timing)!.takeover;
  };
}
