import { translateAll } from '@daywheel/core/messages/answers';
import { type Language, LANGUAGES } from '@daywheel/core/messages/language';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import Negotiator from 'negotiator';
import { WrittenJson } from './json';

export function requestedLanguage({ headers }: Pick<FastifyRequest, 'headers'>): Language {
  return (new Negotiator({ headers }).language([...LANGUAGES]) as Language | undefined) ?? 'en';
}

export function translateAnswer(answer: unknown, request: FastifyRequest): unknown {
  return answer instanceof WrittenJson ? answer : translateAll(answer, requestedLanguage(request));
}

/** Controllers answer with messages, which become text here. */
export function translateAnswers(fastify: FastifyInstance): void {
  fastify.addHook('preSerialization', (request, _reply, answer, done) =>
    done(null, translateAnswer(answer, request)),
  );
}
