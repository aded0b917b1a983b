import { problemSchema } from '@daywheel/core/api/fields';
import {
  API_PREFIX,
  IDEMPOTENCY_KEY,
  isNumberParam,
  MAX_REQUEST_KEY_LENGTH,
  type Route,
  splitRouteKey,
} from '@daywheel/core/api/route';
import { routes } from '@daywheel/core/api/routes';
import { ENVIRONMENT_PARAMETER, ENVIRONMENT_PATTERN, PROD } from '@daywheel/core/environment';
import { z } from 'zod';
import { version } from '../../../../package.json';
import { mayChange } from '../http/changing-request';

const code = z.string().describe('Says what is wrong, and is the same in every language and version');

const problemDetailsSchema = z.object({
  title: z.string(),
  status: z.int(),
  code,
  detail: z.string().describe('In the language of `Accept-Language`: English or `zh-CN`'),
  problems: z.array(problemSchema.extend({ code })),
  preview: z.unknown().optional().describe('With 412: the answer of a new dry run'),
});

const KEY_PARAMETER = {
  name: IDEMPOTENCY_KEY,
  in: 'header',
  description:
    'A random text. For a day, the same request with the same key gets the first answer, and changes nothing',
  schema: { type: 'string', minLength: 1, maxLength: MAX_REQUEST_KEY_LENGTH },
};

const ENVIRONMENT = {
  name: ENVIRONMENT_PARAMETER,
  in: 'query',
  description: 'The environment in which projects, names and ids are looked up',
  schema: { type: 'string', pattern: ENVIRONMENT_PATTERN.source, default: PROD },
};

/** The OpenAPI 3.1 document of the table of routes. */
export function describeApi(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [key, route] of Object.entries<Route>(routes)) {
    const { method, path } = splitRouteKey(key);
    const template = API_PREFIX + path.replace(/:(\w+)/g, '{$1}');
    paths[template] = { ...paths[template], [method.toLowerCase()]: describeRoute(key, route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Daywheel', version },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        problem: {
          description: 'A refusal, or an error',
          content: { 'application/problem+json': { schema: jsonSchema(problemDetailsSchema, 'output') } },
        },
      },
    },
  };
}

function describeRoute(key: string, route: Route): object {
  const { path } = splitRouteKey(key);
  const takesKey = mayChange(key, route) && route.access !== 'open';
  return {
    summary: route.summary,
    description: `Access: \`${route.access}\``,
    tags: [path.replace(/^\/projects\/:project\//, '/').split('/')[1]],
    'x-access': route.access,
    security: route.access === 'open' ? [] : undefined,
    parameters: [
      ...pathParameters(path),
      ...queryParameters(route),
      ...(route.access === 'open' ? [] : [ENVIRONMENT]),
      ...(takesKey ? [KEY_PARAMETER] : []),
    ],
    requestBody: route.body && {
      required: true,
      content: { 'application/json': { schema: jsonSchema(route.body, 'input') } },
    },
    responses: { ...success(route), default: { $ref: '#/components/responses/problem' } },
  };
}

function pathParameters(path: string): object[] {
  return [...path.matchAll(/:(\w+)/g)].map(([, name = '']) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: isNumberParam(name) ? 'integer' : 'string' },
  }));
}

function queryParameters({ query }: Route): object[] {
  const { properties = {}, required = [] } = query ? jsonSchema(query, 'input') : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
}

function success({ response, stream }: Route): object {
  if (stream) return { 200: { description: 'Done', content: { [stream]: { schema: { type: 'string' } } } } };
  if (!response) return { 204: { description: 'Done' } };
  return {
    200: { description: 'Done', content: { 'application/json': { schema: jsonSchema(response, 'output') } } },
  };
}

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  return { ...z.toJSONSchema(schema, { io, unrepresentable: 'any' }), $schema: undefined };
}
