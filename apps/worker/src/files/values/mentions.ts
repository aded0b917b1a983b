import type { ProjectFile, ProjectFiles } from '@daywheel/core/definition/project-files';
import { LRUCache } from 'lru-cache';
import { inTurns } from '../turns';
import type { TaskVersion } from '../../versions';

/** A larger file is data, or a program that nobody wrote for this project. */
const LONGEST_SCRIPT = 2 ** 20;

/** Tells whether a version's definition or any of its files holds a pattern. Each file is searched once. */
export class Mentions {
  private readonly inFile = new WeakMap<ProjectFile, boolean>();
  private readonly inBundle = new LRUCache<string, boolean>({ max: 1000 });

  constructor(private readonly pattern: RegExp) {}

  async areIn(
    { definition, bundleHash, projectId }: TaskVersion,
    files: () => Promise<ProjectFiles>,
  ): Promise<boolean> {
    if (this.pattern.test(JSON.stringify(definition))) return true;
    if (bundleHash === null) return false;
    const isThere =
      this.inBundle.get(bundleHash) ??
      !(await inTurns(projectId, (await files()).values(), (file) => !this.holds(file)));
    this.inBundle.set(bundleHash, isThere);
    return isThere;
  }

  private holds(file: ProjectFile): boolean {
    const { buffer, byteOffset, length } = file.content;
    const isThere =
      this.inFile.get(file) ??
      (length <= LONGEST_SCRIPT &&
        this.pattern.test(Buffer.from(buffer, byteOffset, length).toString('latin1')));
    this.inFile.set(file, isThere);
    return isThere;
  }
}
