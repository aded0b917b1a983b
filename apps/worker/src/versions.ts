import { dirname } from 'node:path';
import { policyOf } from '@daywheel/core/definition/policy';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { type Timing, timingOf } from '@daywheel/core/schedule/schedule';
import { type Timeline, timingAt } from '@daywheel/core/schedule/timeline';
import type { Queryable } from '@daywheel/engine/database/connection';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { readBundle } from '@daywheel/engine/features/publishing/bundles';
import type { Claim } from '@daywheel/protocol/attempt';
import { loadCalendars } from '@daywheel/engine/lifecycle/reads/calendars';
import { LRUCache } from 'lru-cache';

interface VersionRow {
  id: number;
  taskId: number;
  taskName: string;
  projectId: number;
  definition: TaskDefinition;
  timezone: string;
  source: string | null;
  bundleHash: string | null;
}

export interface TaskVersion extends VersionRow {
  /** Where the task runs, from the root of its files. */
  folder: string;
  timeout: number | null;
}

const MB = 2 ** 20;
const FORGET_UNUSED = { ttl: 600_000, updateAgeOnGet: true, ttlAutopurge: true };

// Tasks that were published together tend to run together, so the small versions that follow come along.
const SELECT_VERSIONS = `
  SELECT v.id, t.id AS "taskId", t.name AS "taskName", t.project_id AS "projectId",
    definition, timezone, source, bundle_hash AS "bundleHash"
  FROM version v JOIN task t ON t.id = v.task_id
  WHERE v.id = ANY($1::int[]) OR (v.id = ANY($2::int[]) AND pg_column_size(definition) < 1000)`;
const READ_AHEAD = 64;

/** Versions and their files never change, so the worker keeps those that it has read. */
export class Versions {
  private readonly versions = new LRUCache<number, TaskVersion>({
    maxSize: 16 * MB,
    sizeCalculation: ({ definition }) => 500 + JSON.stringify(definition).length,
  });
  private readonly bundles = new LRUCache<string, ProjectFiles>({
    ...FORGET_UNUSED,
    maxSize: 160 * MB,
    sizeCalculation: (files) =>
      [...files.values()].reduce((sum, { content }) => sum + content.length + 100, 1),
    fetchMethod: (hash) => readBundle(this.db, hash),
    ignoreFetchAbort: true,
  });

  constructor(private readonly db: Queryable) {}

  /** Reads whichever of them are new in one query. */
  async get(ids: number[]): Promise<Map<number, TaskVersion>> {
    const found = new Map<number, TaskVersion>();
    for (const id of ids) {
      const version = this.versions.get(id);
      if (version) found.set(id, version);
    }
    const missing = ids.filter((id) => !found.has(id));
    if (missing.length === 0) return found;

    const last = Math.max(...missing);
    const ahead = Array.from({ length: READ_AHEAD }, (_, n) => last + n + 1);
    const unknown = ahead.filter((id) => !this.versions.has(id));
    for (const row of await this.db.query<VersionRow>(SELECT_VERSIONS, [missing, unknown])) {
      const version = {
        ...row,
        folder: dirname(row.source ?? '.'),
        timeout: policyOf(row.definition).timeout,
      };
      this.versions.set(row.id, version);
      found.set(row.id, version);
    }
    return found;
  }

  async files(bundleHash: string | null): Promise<ProjectFiles> {
    return bundleHash === null ? new Map() : this.bundles.forceFetch(bundleHash);
  }

  /**
   * A calendar can change while a version stays the same. A scheduled instance uses the calendar of its plan time,
   * and others the current one.
   */
  async timing(version: TaskVersion, { kind, planTime }: Claim): Promise<Timing | null> {
    const { definition, timezone, taskId, projectId } = version;
    if (!definition.schedule?.calendar) return timingOf(definition, timezone);
    if (kind !== 'scheduled') return timingOf(definition, timezone, await loadCalendars(this.db, projectId));
    const [task] = await this.db.query<{ timeline: Timeline }>('SELECT timeline FROM task WHERE id = $1', [
      taskId,
    ]);
    return timingAt(task?.timeline ?? [], planTime);
  }
}
