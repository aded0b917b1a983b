import type { ProjectView } from '@daywheel/core/api/projects';
import { oldNamesOf } from '@daywheel/core/definition/former-names';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Project } from '@daywheel/engine/database/entities/project';
import { createProject, planNewProject } from '@daywheel/engine/features/projects/create';
import { changeProject } from '@daywheel/engine/features/projects/settings';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import type { Caller } from '../auth/caller';
import { type Call, Endpoint } from '../http/endpoint';
import { projectsOf } from '../http/project-of';
import { projectsEverywhere } from './environments.controller';
import { mayCreate } from '../http/who-may-create';

@Controller()
export class ProjectsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /projects')
  async list({ actor }: Call<'GET /projects'>): Promise<ProjectView[]> {
    const all = await projectsEverywhere(this.engine, actor);
    return all.filter(({ id }) => actor.has('viewer', id)).map((project) => toView(project, actor, all));
  }

  @Endpoint('POST /projects')
  async create({ actor, body, reply }: Call<'POST /projects'>): Promise<ProjectView> {
    const namesakes = await projectsOf(this.engine, { project: body.name });
    if (!(await mayCreate(this.engine, actor, namesakes)))
      throw new Refusal('forbidden', msg('creating_needs_admin'));
    const named = { name: body.name, environment: actor.environment };
    const project = await this.engine.transact(async (tx) =>
      createProject(tx, await planNewProject(tx, named, body), actor.name),
    );
    if (!project) throw new Refusal('conflict', msg('project_exists', { name: body.name }));
    reply.request.project = project;
    return { ...(await this.view(project, actor)), role: 'admin' };
  }

  @Endpoint('GET /projects/:project')
  show({ actor, project }: Call<'GET /projects/:project'>): Promise<ProjectView> {
    return this.view(project, actor);
  }

  @Endpoint('PATCH /projects/:project')
  async change({ actor, project, body }: Call<'PATCH /projects/:project'>): Promise<ProjectView> {
    return this.view(await changeProject(this.engine, project.id, body), actor);
  }

  private async view(project: Project, actor: Caller): Promise<ProjectView> {
    return toView(project, actor, await projectsEverywhere(this.engine, actor));
  }
}

function toView(project: Project, actor: Caller, all: Project[]): ProjectView {
  const { id, name, environment, timezone, generateAt, schedulesOn } = project;
  const seen = all.filter((other) => other.name === name).map((other) => other.environment);
  const environments = [...new Set([...seen, environment])];
  return {
    name,
    environment,
    environments,
    timezone,
    generateAt,
    schedulesOn,
    archived: project.archivedAt !== null,
    oldNames: oldNamesOf(project.formerNames, name),
    role: actor.roleIn(id)!,
  };
}
