import { dirname } from 'node:path';
import { policyOf } from '@daywheel/core/definition/policy';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { DAY } from '@daywheel/core/time/duration';
import type { ClaimedVersion } from '@daywheel/protocol/attempt';
import { LRUCache } from 'lru-cache';
import type { Fetching } from './server/fetching';
import { type Bundle, fetchFiles } from './server/fetch-files';
import type { ServerLink } from './server/link';

export interface TaskVersion extends ClaimedVersion {
  /** Where the task runs, from the root of its files. */
  folder: string;
  timeout: number | null;
}

const MB = 2 ** 20;
const FORGET_UNUSED = { ttl: 600_000, updateAgeOnGet: true, ttlAutopurge: true };
const MOST_FILE_BYTES = 160 * MB;
/** What the worker keeps about a file, besides its content. */
const BYTES_PER_FILE = 800;
const NO_FILES: ProjectFiles = new Map();

/** Versions and their files never change, so the worker keeps for a while what is costly to get again. */
export class Versions {
  /** A workflow's file is read once for each object, and not for each of its steps. */
  private readonly workflows = new LRUCache<number, TaskVersion>({
    ...FORGET_UNUSED,
    maxSize: 16 * MB,
    sizeCalculation: ({ definition }) => 10_000 + JSON.stringify(definition).length,
  });
  private readonly bundles = new LRUCache<string, Bundle, number>({
    ...FORGET_UNUSED,
    // A daily task finds its files still here.
    ttl: 2 * DAY,
    maxSize: MOST_FILE_BYTES,
    // Even the largest push must fit, or each of its attempts would fetch it.
    sizeCalculation: ({ files, bytes }) =>
      Math.min(bytes + (files.size + 1) * BYTES_PER_FILE, MOST_FILE_BYTES - 16 * MB),
    fetchMethod: (bundleHash, _, { context: projectId }) => this.fetch(projectId, bundleHash),
    ignoreFetchAbort: true,
  });
  /** By project: the hash of the bundle from which the next one is likely to differ least. */
  private readonly latest = new Map<number, string>();

  constructor(
    private readonly server: ServerLink,
    private readonly fetching: Fetching,
  ) {}

  of(claimed: ClaimedVersion): TaskVersion {
    const { id, source, definition, owner } = claimed;
    if (this.workflows.peek(id)?.owner !== owner) this.workflows.delete(id);
    const version = this.workflows.get(id) ?? {
      folder: dirname(source ?? '.'),
      timeout: policyOf(definition).timeout,
      ...claimed,
    };
    if (definition.workflow && !this.workflows.has(id)) this.workflows.set(id, version);
    return version;
  }

  async files({
    projectId,
    bundleHash,
  }: Pick<TaskVersion, 'projectId' | 'bundleHash'>): Promise<ProjectFiles> {
    if (bundleHash === null) return NO_FILES;
    return (await this.bundles.forceFetch(bundleHash, { context: projectId })).files;
  }

  private async fetch(projectId: number, bundleHash: string): Promise<Bundle> {
    const earlier = this.bundles.peek(this.latest.get(projectId) ?? '');
    const bundle = await this.fetching.during(projectId, fetchFiles(this.server, bundleHash, earlier));
    // A task with a few files of its own must not make the next script fetch the whole folder.
    if (!earlier || bundle.bytes * 2 >= earlier.bytes) this.latest.set(projectId, bundleHash);
    return bundle;
  }
}
