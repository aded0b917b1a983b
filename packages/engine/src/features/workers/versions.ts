import type { ClaimedVersion } from '@daywheel/protocol/attempt';
import { LRUCache } from 'lru-cache';
import type { Queryable } from '../../database/connection';
import { SCHEDULED_DEFINITION } from '../../database/scheduled-definition';
import { nameAt } from '../../lifecycle/reads/former-names';
import { ownerFor } from '../../lifecycle/reads/owner';

// Tasks that were published together tend to run together, so the small versions that follow come along.
const SELECT_VERSIONS = `
  SELECT v.id, t.id AS "taskId", ${nameAt('t', 'v.id')} AS "taskName", t.project_id AS "projectId",
    /* not null */ (SELECT environment FROM project WHERE id = t.project_id) AS environment,
    ${ownerFor("v.definition->>'owner'")} AS owner,
    ${SCHEDULED_DEFINITION} AS definition, timezone, source, bundle_hash AS "bundleHash"
  FROM version v JOIN task t ON t.id = v.task_id
  WHERE v.id = ANY($1::int[]) OR (v.id = ANY($2::int[]) AND pg_column_size(definition) < 1000)`;
const READ_AHEAD = 64;

/**
 * The versions that one worker's claims name. Only their owners change, but a restored database gives their ids out
 * again, so they are kept no longer than the worker's connection.
 */
export class Versions {
  private readonly kept: LRUCache<number, ClaimedVersion>;

  constructor(
    private readonly db: Queryable,
    megabytes = 4,
  ) {
    this.kept = new LRUCache({
      maxSize: megabytes * 2 ** 20,
      sizeCalculation: ({ definition }) => 500 + JSON.stringify(definition).length,
    });
  }

  /** Reads whichever of them are new in one query. */
  async get(ids: number[]): Promise<ClaimedVersion[]> {
    const found = new Map(ids.map((id) => [id, this.kept.get(id)]));
    const missing = ids.filter((id) => !found.get(id));
    if (missing.length > 0) {
      const last = Math.max(...missing);
      const ahead = Array.from({ length: READ_AHEAD }, (_, n) => last + n + 1);
      const unknown = ahead.filter((id) => !this.kept.has(id));
      for (const version of await this.db.query<ClaimedVersion>(SELECT_VERSIONS, [missing, unknown])) {
        this.kept.set(version.id, version);
        if (found.has(version.id)) found.set(version.id, version);
      }
    }
    return [...found.values()].map((version) => version!);
  }
}
