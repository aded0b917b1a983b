import type { ProjectView } from '@daywheel/core/api/projects';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Project } from '@daywheel/engine/database/entities/project';
import { changeProject, createProject } from '@daywheel/engine/features/projects/settings';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import type { Caller } from '../auth/caller';
import { type Call, Endpoint } from '../http/endpoint';

@Controller()
export class ProjectsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /projects')
  async list({ actor }: Call<'GET /projects'>): Promise<ProjectView[]> {
    const projects = await this.engine.orm.manager.find(Project, { order: { name: 'ASC' } });
    return projects.filter(({ id }) => actor.has('viewer', id)).map((project) => toView(project, actor));
  }

  @Endpoint('POST /projects')
  async create({ actor, body, reply }: Call<'POST /projects'>): Promise<ProjectView> {
    const project = await this.engine.transact((tx) =>
      createProject(tx, { ...body, environment: actor.environment }),
    );
    if (!project) throw new Refusal('conflict', msg('project_exists', { name: body.name }));
    reply.request.project = project;
    return toView(project, actor);
  }

  @Endpoint('GET /projects/:project')
  show({ actor, project }: Call<'GET /projects/:project'>): ProjectView {
    return toView(project, actor);
  }

  @Endpoint('PATCH /projects/:project')
  async change({ actor, project, body }: Call<'PATCH /projects/:project'>): Promise<ProjectView> {
    return toView(await changeProject(this.engine, project.id, body), actor);
  }
}

function toView({ id, name, environment, timezone, generateAt }: Project, actor: Caller): ProjectView {
  return { name, environment, timezone, generateAt, role: actor.roleIn(id)! };
}
