import type { ProjectFile, ProjectFiles } from '@daywheel/core/definition/project-files';
import { addToGroup } from '@daywheel/core/group-by';
import { asScript, filesRunBy, isScript, isSettings, patternsFor } from './scripts';
import { inTurns } from './turns';
import { type Tree, treeOf } from './write-tree';

const known = new WeakMap<ProjectFiles, Map<number, Promise<RunnableFiles>>>();

/**
 * A push's files with each script made runnable: git on Windows gives it CRLF line ends and no run bit.
 * A script is a file that says so by its name or first line, or that a script, a workflow or a task runs.
 */
export class RunnableFiles {
  tree!: Tree;
  /** Paths, by each name that `filesRunBy` may give them. */
  private readonly byName = new Map<string, string[]>();
  private scripts: ProjectFiles = new Map();

  private constructor(
    private readonly projectId: number,
    private readonly stored: ProjectFiles,
  ) {}

  /** The work is done once for as long as `files` stay in memory. */
  static of(projectId: number, files: ProjectFiles): Promise<RunnableFiles> {
    const byProject = known.get(files) ?? new Map<number, Promise<RunnableFiles>>();
    const runnable = byProject.get(projectId) ?? new RunnableFiles(projectId, files).prepare();
    known.set(files, byProject.set(projectId, runnable));
    return runnable;
  }

  /** The files that are scripts only because a task runs these names. */
  alsoRunning(names: string[]): Promise<ProjectFiles> {
    return this.follow(new Set(), names);
  }

  private async prepare(): Promise<this> {
    const { projectId, stored } = this;
    const files: ProjectFiles = new Map();
    const paths = new Set<string>();
    const names: string[][] = [];
    await inTurns(projectId, stored, ([path, file]) => {
      files.set(path, file);
      for (const name of patternsFor(path)) addToGroup(this.byName, name, path);
      if (isScript(path, file)) paths.add(path);
      else if (path.endsWith('.dig')) names.push(filesRunBy(Buffer.from(file.content).toString()));
    });
    this.scripts = await this.follow(paths, names.flat());
    for (const [path, script] of this.scripts) files.set(path, script);
    this.tree = await treeOf(projectId, files);
    return this;
  }

  /** The scripts at these paths or of these names, and all that they run, but for those that are known already. */
  private async follow(paths: Set<string>, names: string[]): Promise<ProjectFiles> {
    const found: ProjectFiles = new Map();
    const seen = new Set<string>();
    const fileAt = (path: string): ProjectFile => this.stored.get(path)!;
    const add = (name: string): void => {
      if (seen.has(name)) return;
      seen.add(name);
      // Only a file of settings goes by a pattern, so that data is left alone.
      for (const path of this.byName.get(name) ?? [])
        if (!this.scripts.has(path) && (!name.includes('*') || isSettings(fileAt(path)))) paths.add(path);
    };
    names.forEach(add);
    await inTurns(this.projectId, paths, (path) => {
      const { file, runs } = asScript(fileAt(path));
      found.set(path, file);
      runs.forEach(add);
    });
    return found;
  }
}
