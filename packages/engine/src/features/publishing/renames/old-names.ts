// How a dependent finds an upstream by a name that the upstream, or its project, no longer has.
import { filledTexts } from '@daywheel/core/definition/filled-texts';
import type { FormerName } from '@daywheel/core/definition/former-names';
import { addToGroup } from '@daywheel/core/group-by';
import { type Message, msg } from '@daywheel/core/messages/message';
import { valuesNamedIn } from '@daywheel/core/parameters/value-sources';
import { taskFileReader } from '@daywheel/workflow/paths';
import type { Queryable } from '../../../database/connection';
import type { Candidate, Scope } from '../candidates';
import type { Offer, Overlay } from '../overlay';
import type { PublishRequest } from '../request';

interface Renamed {
  /** Null for a project. */
  taskId: number | null;
  path: string;
  formerNames: FormerName[];
}

const RENAMED = `
  WITH projects AS (SELECT id, name, former_names FROM project WHERE environment = $1)
  SELECT NULL::int AS "taskId", name AS path, /* not null */ former_names AS "formerNames" FROM projects WHERE former_names IS NOT NULL
  UNION ALL SELECT t.id, p.name || '/' || t.name, t.former_names FROM projects p JOIN task t ON t.project_id = p.id
  WHERE t.former_names IS NOT NULL AND (p.name = ANY($2::text[]) OR p.former_names IS NOT NULL
    OR t.id IN (SELECT upstream_id FROM task_link WHERE across_projects))`;

const split = (path: string): [project: string, task: string] => path.split('/') as [string, string];

/** What a reference came to. `other` is the task that it might have meant instead. */
export interface Meaning {
  offer: Offer;
  other?: Offer;
}

export class OldNames {
  /** By an old name, or by project/old name: what has had it, latest first. */
  private readonly heirs = new Map<string, string[]>();
  /** The other way round. */
  private readonly had = new Map<string, string[]>();

  private constructor(private readonly project: Scope) {}

  /** With the names as they will be after the plan. */
  static async load(
    db: Queryable,
    overlay: Overlay,
    project: Scope,
    references: string[],
  ): Promise<OldNames> {
    const projects = new Set([project.name]);
    for (const reference of references) if (reference.includes('/')) projects.add(split(reference)[0]);
    const stored = await db.query<Renamed>(RENAMED, [project.environment, [...projects]]);
    const entries = stored.flatMap(({ taskId, path, formerNames }) =>
      formerNames.map((former) => ({ ...former, path: overlay.tasks.get(taskId ?? 0)?.path ?? path })),
    );
    for (const { path, storedAs, renamedFrom } of overlay.tasks.values()) {
      if (storedAs) entries.push({ path, name: storedAs, lastVersionId: Number.MAX_SAFE_INTEGER });
      for (const name of renamedFrom ?? []) entries.push({ path, name, lastVersionId: 0 });
    }
    const names = new OldNames(project);
    for (const { path, name } of entries.sort((a, b) => b.lastVersionId - a.lastVersionId)) {
      addToGroup(names.heirs, path.includes('/') ? `${split(path)[0]}/${name}` : name, path);
      addToGroup(names.had, path, name);
    }
    return names;
  }

  get hasAny(): boolean {
    return this.heirs.size > 0;
  }

  private pathOf(reference: string): string {
    return reference.includes('/') ? reference : `${this.project.name}/${reference}`;
  }

  /** As a user of this project would write it. */
  private written(path: string): string {
    return split(path)[0] === this.project.name ? split(path)[1] : path;
  }

  /** The paths that a reference may stand for, with its own first. */
  pathsFor(reference: string): string[] {
    if (!this.hasAny) return [this.pathOf(reference)];
    const [project, task] = split(this.pathOf(reference));
    const projects = [project, ...((reference.includes('/') && this.heirs.get(project)) || [])];
    return projects.flatMap((name) => [`${name}/${task}`, ...(this.heirs.get(`${name}/${task}`) ?? [])]);
  }

  /** The other paths by which this task is known. */
  oldPathsOf(path: string): string[] {
    if (!this.hasAny) return [];
    const [project, task] = split(path);
    const withOld = (key: string, name: string): string[] => [name, ...(this.had.get(key) ?? [])];
    const paths = withOld(project, project).flatMap((one) =>
      withOld(path, task).map((name) => `${one}/${name}`),
    );
    return paths.filter((other) => other !== path);
  }

  /**
   * A name that two tasks have had means the one that has it now. But a dependency that stood before stays with its
   * task, unless the request itself says which task has the name.
   */
  choose(
    reference: string,
    offers: Map<string, Offer>,
    isInRequest: (offer: Offer) => boolean,
    dependent?: Candidate,
  ): Meaning | undefined {
    const [first, ...others] = this.pathsFor(reference).flatMap((path) => offers.get(path) ?? []);
    if (!first || others.length === 0 || !dependent) return first && { offer: first };
    const { current, meantUpstreams } = dependent;
    const stood = current?.definition.depends_on?.some(({ task }) => task === reference);
    const meant = meantUpstreams ?? (stood ? current!.upstreams.map(({ taskId }) => taskId) : []);
    const before = [first, ...others].find(({ taskId }) => meant.includes(taskId));
    if (!before || before === first) return { offer: first };
    return isInRequest(first) && !meantUpstreams
      ? { offer: first, other: before }
      : { offer: before, other: first };
  }

  /** Gives the new name, if the reference has an old one. */
  noteOn(reference: string, { offer, other }: Meaning): Message | undefined {
    const [old, name] = [reference, this.written(offer.path)];
    if (offer.path === this.pathOf(reference))
      return other && msg('old_name_passed_on', { old, name: this.written(other.path) });
    return msg(other ? 'old_name_reused' : 'old_name_used', { old, name });
  }

  /** The same for the names in `up`. */
  notesOnValues({ next }: Candidate, upstreams: () => Offer[], files: PublishRequest['files']): Message[] {
    const { definition, source } = next;
    const texts = filledTexts(definition, files && taskFileReader(files, source)).flatMap(({ text }) =>
      text?.includes('up.') ? text : [],
    );
    const inWhen = valuesNamedIn(definition.when ?? '').map(({ keys }) => keys[0] === 'up' && keys[1]);
    if (texts.length + inWhen.length === 0) return [];
    const spellings = (path: string): string[] => [path, split(path)[1]];
    const present = new Set(upstreams().flatMap(({ path }) => spellings(path)));
    return upstreams().flatMap(({ path }) =>
      [...new Set(this.oldPathsOf(path).flatMap(spellings))]
        .filter((old) => !present.has(old))
        .filter((old) => inWhen.includes(old) || texts.some((text) => text.includes(`up.${old}.`)))
        .map((old) => msg('old_name_used', { old: `up.${old}`, name: `up.${this.written(path)}` })),
    );
  }
}
