import { TagLinkCount } from '@daywheel/core/definition/tag-links';
import { addToGroup } from '@daywheel/core/group-by';
import type { Message } from '@daywheel/core/messages/message';
import type { Queryable } from '../../database/connection';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { EDGE_COST } from './batch-size';
import type { Candidate, Scope } from './candidates';
import type { Offer, Overlay } from './overlay';

/** The online tasks of one project that have each tag, as they would be after a publish. */
export class TagHolders {
  private readonly scheduled = new Map<string, Offer[]>();
  /** A task that runs on demand has nothing to wait for. */
  readonly passedOver = new Map<string, Offer>();

  /** Reads only the tags that the candidates depend on. */
  static async load(
    db: Queryable,
    overlay: Overlay,
    project: Scope,
    candidates: Candidate[],
  ): Promise<TagHolders> {
    const holders = new TagHolders();
    const wanted = new Set<string>();
    for (const { next } of candidates)
      for (const { tag } of next.definition.depends_on ?? []) if (tag !== undefined) wanted.add(tag);
    if (wanted.size === 0) return holders;

    const stored = await db.query<Offer>(
      `SELECT t.id AS "taskId", t.project_id AS "projectId", /* not null */ $3::text || '/' || t.name AS path, false AS offline,
         '{}'::text[] AS outputs, /* not null */ t.tags, t.timeline->-1->'timing' AS timing
       FROM task t WHERE t.project_id = $1 AND t.state IN ('scheduling', 'paused') AND t.tags && $2::text[]
         AND NOT EXISTS (SELECT FROM unnest($4::int[]) AS planned (id) WHERE planned.id = t.id)`,
      [project.id, [...wanted], project.name, [...overlay.tasks.keys()]],
    );
    const planned = [...overlay.tasks.values()].filter(
      ({ projectId, tags }) => projectId === project.id && tags.some((tag) => wanted.has(tag)),
    );
    // A new task has no id yet. In the order of their names, the same tasks are the same upstreams at the next push.
    for (const offer of [...stored, ...planned].sort((a, b) => (a.path < b.path ? -1 : 1))) {
      for (const tag of offer.tags) {
        if (offer.timing) addToGroup(holders.scheduled, tag, offer);
        else if (!holders.passedOver.has(tag)) holders.passedOver.set(tag, offer);
      }
    }
    return holders;
  }

  of(tag: string): Offer[] {
    return this.scheduled.get(tag) ?? [];
  }

  /** The first candidate with which the tags stand for too many dependencies. */
  findExcess(snapshot: Snapshot, candidates: Candidate[]): [Candidate, Message] | undefined {
    if (this.scheduled.size === 0) return undefined;
    const links = new TagLinkCount((tag) => this.of(tag).length);
    for (const candidate of candidates) {
      const refusal = links.add(candidate.next.definition);
      if (refusal) return [candidate, refusal];
    }
    snapshot.weigh(links.total * EDGE_COST);
    return undefined;
  }
}
