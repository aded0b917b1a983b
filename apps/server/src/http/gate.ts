import type { Role } from '@daywheel/core/actor';
import type { Route } from '@daywheel/core/api/route';
import { routes } from '@daywheel/core/api/routes';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Engine } from '@daywheel/engine/runtime/engine';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Caller } from '../auth/caller';
import { Credentials } from '../auth/credentials';
import { requireOpen } from './archived';
import { parseParams } from './input';
import { notInEnvironment, projectsByAnyName } from './project-of';
import { mayCreate } from './who-may-create';

/** Decides who may call what. A route that does not say is closed to everyone. */
@Injectable()
export class Gate implements CanActivate {
  constructor(
    private readonly engine: Engine,
    private readonly credentials: Credentials,
  ) {}

  /** Guards run once the body is read, so signing in is checked earlier: a stranger's body is never read. */
  watchRoutes(fastify: FastifyInstance): void {
    fastify.addHook('onRoute', (options) => {
      const { key, access } = options.config ?? {};
      if (key) options.bodyLimit = (routes[key] as Route).bodyLimit;
      if (access && access !== 'open') options.onRequest = (request) => this.signIn(request);
    });
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const { access } = request.routeOptions.config;
    if (access === 'open') return true;
    if (!access || !request.caller) return false;
    if (access === 'site_admin') request.caller.requireSiteAdmin();
    else if (access !== 'signed_in') await this.requireRole(request, request.caller, access);
    // A site administrator holds every role, so this only finds the project, for the controller and the audit log.
    if (access === 'site_admin' && 'project' in parseParams(request))
      await this.requireRole(request, request.caller, 'admin');
    return true;
  }

  private async signIn(request: FastifyRequest): Promise<void> {
    request.caller = await this.credentials.identify(request);
  }

  private async requireRole(request: FastifyRequest, caller: Caller, role: Role): Promise<void> {
    const { key } = request.routeOptions.config;
    const params = parseParams(request);
    const projects = await projectsByAnyName(this.engine, params);
    const project = projects.find(({ environment }) => environment === caller.environment);
    if (!project) {
      if (key && (routes[key] as Route).createsProject && (await mayCreate(this.engine, caller, projects)))
        return;
      throw notInEnvironment(params, projects, caller);
    }
    request.project = project;
    if (!caller.has(role, project.id)) {
      throw new Refusal('forbidden', msg('needs_role', { role, project: project.name }));
    }
    requireOpen(request, project);
  }
}
