import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { Dependent, ProjectChange } from '@daywheel/core/api/project-changes';
import { MAX_LISTED } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { type Message, msg, sentences } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { sortBy } from 'es-toolkit/array/sortBy';
import type { Queryable } from '../../database/connection';
import type { Project } from '../../database/entities/project';
import { PROJECT_COLUMNS } from '../../lifecycle/reads/projects';
import type { ChangeRequest } from '../../runtime/changes/kind';

export interface ProjectRequest extends ChangeRequest, Confirmable {
  projectId: number;
}

export type ProjectAnswer = Untranslated<ProjectChange>;

/** It may have been deleted while the request waited for its turn. */
export async function projectOf(db: Queryable, { projectId }: ProjectRequest): Promise<Project> {
  const [project] = await db.query<Project>(`SELECT ${PROJECT_COLUMNS} FROM project WHERE id = $1`, [
    projectId,
  ]);
  if (!project) throw new Refusal('not_found', msg('project_is_gone'));
  return project;
}

interface Findings {
  effects: (Message | false)[];
  obstacles?: (Message | false)[];
  /** Those that may be named. */
  dependents?: Dependent[];
  total?: number;
}

/** A preview lists the obstacles, and the real request is refused for them. */
export function answerOf({ dryRun }: ProjectRequest, findings: Findings): ProjectAnswer {
  const { effects, dependents = [], total = dependents.length } = findings;
  const obstacles = findings.obstacles?.filter((one) => one !== false) ?? [];
  if (!dryRun && obstacles.length > 0) throw new Refusal('conflict', sentences(...obstacles));
  return {
    applied: !dryRun,
    effects: effects.filter((one) => one !== false),
    obstacles,
    dependents: { total, first: sortBy(dependents, ['project', 'task']).slice(0, MAX_LISTED) },
  };
}
