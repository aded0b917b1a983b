import { PROD } from '@daywheel/core/environment';
import { groupBy } from '@daywheel/core/group-by';
import { Project } from '@daywheel/engine/database/entities/project';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import type { Caller } from '../auth/caller';
import { type Answer, type Call, Endpoint } from '../http/endpoint';

const SWITCH = 'PUT /projects/:project/schedules';

/** The caller's projects in every environment, prod's first. */
export async function projectsEverywhere(engine: Engine, caller: Caller): Promise<Project[]> {
  const projects = await engine.orm.manager.find(Project, { order: { environment: 'ASC', name: 'ASC' } });
  return projects
    .filter(({ id }) => caller.hasInAnyEnvironment('viewer', id))
    .sort((a, b) => Number(b.environment === PROD) - Number(a.environment === PROD));
}

@Controller()
export class EnvironmentsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /environments')
  async list({ actor }: Call<'GET /environments'>): Answer<'GET /environments'> {
    const projects = await projectsEverywhere(this.engine, actor);
    return groupBy(projects, ({ environment }) => environment).map((group) => ({
      name: group[0].environment,
      projects: group.map(({ name }) => name),
    }));
  }

  @Endpoint(SWITCH)
  async switchSchedules({ project, body, actor }: Call<typeof SWITCH>): Answer<typeof SWITCH> {
    const { switchSchedules } = await import('@daywheel/engine/features/projects/switch-schedules');
    return switchSchedules(this.engine, { ...body, projectId: project.id, actor });
  }
}
