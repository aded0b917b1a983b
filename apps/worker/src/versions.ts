import { dirname } from 'node:path';
import { policyOf } from '@daywheel/core/definition/policy';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import type { ClaimedVersion } from '@daywheel/protocol/attempt';
import { LRUCache } from 'lru-cache';
import type { ServerLink } from './server/link';

export interface TaskVersion extends ClaimedVersion {
  /** Where the task runs, from the root of its files. */
  folder: string;
  timeout: number | null;
}

const MB = 2 ** 20;
const FORGET_UNUSED = { ttl: 600_000, updateAgeOnGet: true, ttlAutopurge: true };

/** Versions and their files never change, so the worker keeps for a while what is costly to get again. */
export class Versions {
  /** A workflow's file is read once for each object, and not for each of its steps. */
  private readonly workflows = new LRUCache<number, TaskVersion>({
    ...FORGET_UNUSED,
    maxSize: 16 * MB,
    sizeCalculation: ({ definition }) => 10_000 + JSON.stringify(definition).length,
  });
  private readonly bundles = new LRUCache<string, ProjectFiles>({
    ...FORGET_UNUSED,
    maxSize: 160 * MB,
    sizeCalculation: (files) =>
      [...files.values()].reduce((sum, { content }) => sum + content.length + 100, 1),
    fetchMethod: async (bundleHash) => new Map(await this.server.call('files', { bundleHash })),
    ignoreFetchAbort: true,
  });

  constructor(private readonly server: ServerLink) {}

  of(claimed: ClaimedVersion): TaskVersion {
    const { id, source, definition } = claimed;
    const version = this.workflows.get(id) ?? {
      ...claimed,
      folder: dirname(source ?? '.'),
      timeout: policyOf(definition).timeout,
    };
    if (definition.workflow && !this.workflows.has(id)) this.workflows.set(id, version);
    return version;
  }

  async files(bundleHash: string | null): Promise<ProjectFiles> {
    return bundleHash === null ? new Map() : this.bundles.forceFetch(bundleHash);
  }
}
