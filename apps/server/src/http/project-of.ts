import { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/engine';

/** The project in which a route's role is checked, and what to say if there is none. */
export async function findProjectOf(
  engine: Engine,
  params: Record<string, string | number>,
): Promise<{ project: Project | null; missing: string }> {
  const projects = engine.orm.manager.createQueryBuilder(Project, 'project');
  if (params.project !== undefined) projects.andWhere('project.name = :name', { name: params.project });

  const { instanceId } = params;
  if (instanceId !== undefined) {
    projects.andWhere(
      'project.id = (SELECT project_id FROM instance WHERE id = CAST(:instanceId AS bigint))',
      { instanceId },
    );
    return { project: await projects.getOne(), missing: `There is no instance ${instanceId}.` };
  }
  if (params.project === undefined) throw new Error('A route that needs a role must lead to a project.');
  return { project: await projects.getOne(), missing: `There is no project named ${params.project}.` };
}
