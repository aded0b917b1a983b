import { routes } from '@daywheel/core/api/routes';
import { isMap } from '@daywheel/core/definition/fields';
import type { Project } from '@daywheel/engine/database/entities/project';
import { refuseIfArchived } from '@daywheel/engine/lifecycle/reads/projects';
import type { FastifyRequest } from 'fastify';
import { mayChange } from './changing-request';

/** An archived project can still be read, administered and cleared up. Whatever else would change it is refused. */
export function requireOpen({ routeOptions, body }: FastifyRequest, project: Project): void {
  const { key, access } = routeOptions.config;
  if (project.archivedAt === null || !key || !mayChange(key, routes[key])) return;
  if (access === 'admin' || access === 'site_admin') return;
  const isKill = /instance.*operations$/.test(key) && isMap(body) && body.operation === 'kill';
  // A request to switch approval off can still be approved. The engine refuses one to publish.
  if (!isKill && !/^DELETE |\/alerts\/close$|\/requests\//.test(key)) refuseIfArchived(project);
}
