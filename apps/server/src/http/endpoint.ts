import { finished } from 'node:stream';
import type { Role } from '@daywheel/core/actor';
import type { ResponseOf } from '@daywheel/core/api/client';
import { API_PREFIX, type PathParams, type Route, splitRouteKey } from '@daywheel/core/api/route';
import { type RouteKey, type Routes, routes } from '@daywheel/core/api/routes';
import type { Untranslated } from '@daywheel/core/messages/answers';
import type { Project } from '@daywheel/engine/database/entities/project';
import {
  createParamDecorator,
  type ExecutionContext,
  Header,
  HttpCode,
  RequestMapping,
  RequestMethod,
  type StreamableFile,
} from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import type { Caller } from '../auth/caller';
import { parseInput, parseParams, readQuery } from './input';
import type { WrittenJson } from './json';
import { type AnyHandler, withNewPreview } from './new-preview';

declare module 'fastify' {
  interface FastifyContextConfig {
    key?: RouteKey;
    access?: Route['access'];
  }
  interface FastifyRequest {
    caller?: Caller;
    project?: Project;
  }
}

type ProjectOf<R> = R extends { createsProject: true }
  ? Project | undefined
  : R extends { access: Role }
    ? Project
    : undefined;

/** A request that has passed the gate, with its input checked against the route's schemas. */
export interface Call<K extends RouteKey> {
  params: PathParams<K>;
  query: Routes[K] extends { query: infer S } ? z.output<S> : undefined;
  body: Routes[K] extends { body: infer S } ? z.output<S> : undefined;
  actor: Routes[K]['access'] extends 'open' ? undefined : Caller;
  /** The project in which the role was checked. */
  project: ProjectOf<Routes[K]>;
  /** Aborted when the client has gone. */
  signal: AbortSignal;
  reply: FastifyReply;
}

export type Answer<K extends RouteKey> = Promise<
  Routes[K] extends { stream: string } ? StreamableFile : Untranslated<ResponseOf<K>>
>;

type EndpointDecorator<K extends RouteKey> = <
  Handler extends (
    call: Call<K>,
  ) => Answer<K> | Awaited<Answer<K>> | Promise<Awaited<Answer<K>> | WrittenJson>,
>(
  controller: object,
  name: string,
  descriptor: TypedPropertyDescriptor<Handler>,
) => void;

const CallParameter = createParamDecorator((route: Route, context: ExecutionContext) => {
  const request = context.switchToHttp().getRequest<FastifyRequest>();
  const reply = context.switchToHttp().getResponse<FastifyReply>();
  const gone = new AbortController();
  finished(reply.raw, () => gone.abort());
  if (request.caller) request.caller.request = { ...request.caller.request, signal: gone.signal };
  return {
    params: parseParams(request),
    query: route.query && parseInput(route.query, readQuery(route.query, request)),
    body: route.body && parseInput(route.body, request.body ?? {}),
    actor: request.caller,
    project: request.project,
    signal: gone.signal,
    reply,
  };
});

/** Binds a method to its row in the table of routes, which gives the path, the schemas and who may call it. */
export function Endpoint<K extends RouteKey>(key: K): EndpointDecorator<K> {
  const route: Route = routes[key];
  const { method, path } = splitRouteKey(key);
  const decorators = [
    RequestMapping({ method: RequestMethod[method], path: API_PREFIX + path }),
    RouteConfig({ key, access: route.access }),
    HttpCode(route.response || route.stream ? 200 : 204),
    Header('cache-control', 'no-store'),
  ];
  return (controller, name, descriptor) => {
    const handler = descriptor as TypedPropertyDescriptor<unknown>;
    handler.value = withNewPreview(handler.value as AnyHandler);
    CallParameter(route)(controller, name, 0);
    for (const decorate of decorators) decorate(controller, name, descriptor);
  };
}

/** Says who may call a route that is not part of the API, such as `/healthz`. Without it, nobody may. */
export function OutsideApi(access: 'open' | 'signed_in' | 'site_admin'): MethodDecorator {
  return RouteConfig({ access });
}
