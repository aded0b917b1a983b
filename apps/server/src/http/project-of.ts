import { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/engine';

/** The path parameters that lead to a project, each with its table. Where a path has several, the first decides. */
const OWNED_BY_PROJECT: Record<string, string> = {
  instanceId: 'instance',
  // Features add theirs here.
};

/** The project in which a route's role is checked, and what to say if there is none. */
export async function findProjectOf(
  engine: Engine,
  params: Record<string, string | number>,
): Promise<{ project: Project | null; missing: string }> {
  const projects = engine.orm.manager.createQueryBuilder(Project, 'project');
  if (params.project !== undefined) projects.andWhere('project.name = :name', { name: params.project });

  const [param, table] = Object.entries(OWNED_BY_PROJECT).find(([name]) => name in params) ?? [];
  if (param && table) {
    projects.andWhere(`project.id = (SELECT project_id FROM ${table} WHERE id = CAST(:id AS bigint))`, {
      id: params[param],
    });
    return { project: await projects.getOne(), missing: `There is no ${table} ${params[param]}.` };
  }
  if (params.project === undefined) throw new Error('A route that needs a role must lead to a project.');
  return { project: await projects.getOne(), missing: `There is no project named ${params.project}.` };
}
