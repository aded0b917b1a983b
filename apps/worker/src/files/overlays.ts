import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf } from '@daywheel/core/error-cause';
import { type Copy, FolderCopy } from './folder-copy';
import { Layer } from './layers';
import { MountSpace } from './mount-space';
import { inTurns, nextTurn } from './turns';
import type { WorkRoot } from './work-root';
import { type Tree, treeOf, writeTree } from './write-tree';

/** Each sandbox of a space carries all of its mounts, so their cost grows with the square of this. */
const MOST_IN_SPACE = 32;
const KEEP_MS = 10_000;

/** Copies that cost the same whatever their size: a layer that all share, under a folder that takes the changes. */
export class Overlays {
  private trial: Promise<boolean> | undefined;

  constructor(private readonly root: WorkRoot) {}

  /** Only a sandbox on Linux 5.11 or later can show them, and some file systems cannot hold their changes. */
  areAvailable(): Promise<boolean> {
    return (this.trial ??= this.root.hasMounts ? this.tryOne() : Promise.resolve(false));
  }

  /** `own` is laid over the layer. The copy takes over the caller's hold on the layer. */
  async mount(layer: Layer, own: Tree): Promise<Copy> {
    const { root } = this;
    const scratch = root.privatePath();
    let space: MountSpace | undefined;
    let changes: FolderCopy | undefined;
    const remove = (): void => {
      changes?.discard();
      root.discard(scratch);
      layer.release();
    };
    const discard = (): void => {
      if (!space) return remove();
      space.size--;
      space.unmount(changes?.path ?? scratch, remove);
    };
    try {
      space = await this.takePlace(own.projectId);
      changes = await FolderCopy.write(root, own, space.folder);
      mkdirSync(scratch);
      await space.mount(changes.path, layer.paths, scratch);
      await changes.remember(own);
    } catch (error) {
      discard();
      throw error;
    }
    const { path } = changes;
    // The kernel keeps a folder's date when it brings up a file from the layer, so the entries are counted too.
    const hasNoMoreEntries = async (): Promise<boolean> => {
      let entries = 1;
      await inTurns(own.projectId, own.folders, (name) => (entries += readdirSync(join(path, name)).length));
      return entries === own.folders.size + own.files.size;
    };
    const isUntouched = async (): Promise<boolean> =>
      space.isOpen && (await changes.isUntouched()) && hasNoMoreEntries().catch(() => false);
    return { path, bytes: own.bytes, keepMs: KEEP_MS, isUntouched, discard };
  }

  private async takePlace(projectId: number): Promise<MountSpace> {
    const { root } = this;
    const find = (): MountSpace | undefined =>
      [...root.spaces].find((it) => it.projectId === projectId && it.isOpen && it.size < MOST_IN_SPACE);
    if (!find()) await nextTurn(projectId);
    const space = find() ?? this.openSpace(projectId);
    space.size++;
    return space;
  }

  private openSpace(projectId: number): MountSpace {
    const { root } = this;
    const space = new MountSpace(projectId, root.privatePath(), () => {
      if (root.spaces.delete(space)) root.discard(space.folder);
    });
    root.spaces.add(space);
    return space;
  }

  private async tryOne(): Promise<boolean> {
    const { root } = this;
    try {
      const [empty, path] = [await treeOf(0, new Map()), root.privatePath()];
      await writeTree(path, empty, root.user);
      (await this.mount(new Layer(root, path, empty.bytes), empty)).discard();
      return true;
    } catch (error) {
      root.log.warn({ cause: causeOf(error) }, 'overlays cannot be mounted, so large projects are copied');
      return false;
    }
  }
}
