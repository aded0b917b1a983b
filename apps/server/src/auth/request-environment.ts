import { ENVIRONMENT_PARAMETER, parseEnvironment, PROD } from '@daywheel/core/environment';
import type { FastifyRequest } from 'fastify';

/** An empty `?env=` is refused: it comes from a script's unset variable, which may not have meant prod. */
export function environmentOf({ query }: FastifyRequest): string {
  const given = (query as Record<string, string | string[] | undefined>)[ENVIRONMENT_PARAMETER];
  return given === undefined ? PROD : parseEnvironment(String(given));
}
