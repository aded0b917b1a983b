import type { Route } from '@daywheel/core/api/route';
import { routes } from '@daywheel/core/api/routes';
import { isMap } from '@daywheel/core/definition/fields';
import type { FastifyRequest } from 'fastify';

export function mayChange(key: string, route: Route): boolean {
  return !key.startsWith('GET') && !route.readOnly;
}

/** Whether a request of the API asks for a change, and is neither a read nor a preview. */
export function isChanging({ routeOptions, body }: FastifyRequest): boolean {
  const { key } = routeOptions.config;
  return key !== undefined && mayChange(key, routes[key]) && !isDryRun(routes[key], body);
}

/** A route that knows no `dryRun` ignores it and goes ahead. */
function isDryRun(route: Route, body: unknown): boolean {
  if (!isMap(body) || body.dryRun !== true) return false;
  const understood = route.body?.safeParse(body).data;
  return isMap(understood) && understood.dryRun === true;
}
