import { execFile } from 'node:child_process';
import { existsSync, linkSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { DAY } from '@daywheel/core/time/duration';
import { LRUCache } from 'lru-cache';
import { inTurns } from './turns';
import type { WorkRoot } from './work-root';
import { signatureOf, type Tree, treeOf, writeTree } from './write-tree';

const MOST_BYTES = 2 * 2 ** 30;
/** A push that changes more than this share of the files gets a whole layer, and later pushes build on that. */
const MOST_CHANGED = 0.25;
/** Some file systems allow no more than 65,000 links to a file. */
const MOST_REMOVED = 30_000;

/** Files that overlays show and no task can reach: all of a push, or its difference from an earlier one. */
export class Layer {
  /** The cache is the first. */
  private users = 1;

  constructor(
    private readonly root: WorkRoot,
    readonly path: string,
    readonly bytes: number,
    private readonly base?: Layer,
  ) {
    base?.hold();
  }

  /** From the top down. */
  get paths(): string[] {
    return [this.path, ...(this.base?.paths ?? [])];
  }

  hold(): this {
    this.users++;
    return this;
  }

  release(): void {
    if (--this.users > 0) return;
    this.root.discard(this.path);
    this.base?.release();
  }
}

/** What a whole layer holds. */
interface Contents {
  signatures: Map<string, string>;
  folders: Set<string>;
}

/** Lays out each push once. Layers are written anew after three days, before any cleaner of old files would touch them. */
export class Layers {
  private readonly cache = new LRUCache<string, Layer, () => Promise<Tree>>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ bytes }) => bytes,
    ttl: 3 * DAY,
    ttlAutopurge: true,
    dispose: (layer) => layer.release(),
    fetchMethod: async (key, _, { context }) => this.write(key, await context()),
    ignoreFetchAbort: true,
  });
  /** By project: the key of its newest whole layer. */
  private readonly bases = new Map<number, string>();
  private readonly contents = new WeakMap<Layer, Contents>();

  constructor(private readonly root: WorkRoot) {}

  has(key: string): boolean {
    return this.cache.has(key);
  }

  /** The caller releases the layer. */
  async hold(key: string, tree: () => Promise<Tree>): Promise<Layer> {
    this.forgetIfRemoved(key);
    return (await this.cache.forceFetch(key, { context: tree })).hold();
  }

  private forgetIfRemoved(key: string): void {
    if (this.cache.peek(key)?.paths.every(existsSync) === false) this.cache.delete(key);
  }

  private async write(key: string, tree: Tree): Promise<Layer> {
    const { projectId, files, folders } = tree;
    const signatures = new Map<string, string>();
    await inTurns(projectId, files, ([name, file]) => signatures.set(name, signatureOf(file)));
    const baseKey = this.bases.get(projectId) ?? '';
    this.forgetIfRemoved(baseKey);
    const base = this.cache.get(baseKey)?.hold();
    try {
      const before = base && this.contents.get(base);
      const difference = before && (await differenceFrom(before, tree));
      if (difference) return await this.layOut(difference.tree, difference.removed, base);
    } finally {
      base?.release();
    }
    const layer = await this.layOut(tree, []);
    this.contents.set(layer, { signatures, folders });
    this.bases.set(projectId, key);
    return layer;
  }

  private async layOut(tree: Tree, removed: string[], base?: Layer): Promise<Layer> {
    const layer = new Layer(this.root, this.root.privatePath(), tree.bytes, base);
    try {
      await writeTree(layer.path, tree, this.root.user);
      if (removed.length === 0) return layer;
      // To an overlay, the device 0/0 means that the layers below have nothing of that name.
      const whiteout = this.root.privatePath();
      await promisify(execFile)('mknod', [whiteout, 'c', '0', '0']);
      await inTurns(tree.projectId, removed, (name) => linkSync(whiteout, join(layer.path, name)));
      unlinkSync(whiteout);
      return layer;
    } catch (error) {
      layer.release();
      throw error;
    }
  }
}

/** Nothing if so much has changed that a whole layer is better. */
async function differenceFrom(
  before: Contents,
  { projectId, files, folders }: Tree,
): Promise<{ tree: Tree; removed: string[] } | undefined> {
  const changed: ProjectFiles = new Map();
  const removed: string[] = [];
  await inTurns(projectId, files, ([name, file]) => {
    if (before.signatures.get(name) !== signatureOf(file)) changed.set(name, file);
  });
  await inTurns(projectId, [...before.folders, ...before.signatures.keys()], (name) => {
    if (!files.has(name) && !folders.has(name) && folders.has(dirname(name))) removed.push(name);
  });
  if (changed.size + removed.length > files.size * MOST_CHANGED || removed.length > MOST_REMOVED)
    return undefined;
  return { tree: await treeOf(projectId, changed, removed.map(dirname)), removed };
}
