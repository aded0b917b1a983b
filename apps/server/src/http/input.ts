import { isNumberParam } from '@daywheel/core/api/route';
import { ENVIRONMENT_PARAMETER } from '@daywheel/core/environment';
import { msg, sentences } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { suggestion } from '@daywheel/core/suggestion';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';

export { parseInput } from '@daywheel/core/api/parse-input';

export function parseParams(request: FastifyRequest): Record<string, string | number> {
  const entries = Object.entries(request.params as Record<string, string>);
  return Object.fromEntries(
    entries.map(([name, text]) => [
      name,
      isNumberParam(name) ? parseWholeNumber(text) : text.normalize('NFC'),
    ]),
  );
}

export function parseWholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new Refusal('invalid', msg('not_whole_number', { text }));
}

/** A misspelt filter is refused: ignored, it would quietly choose everything. */
export function readQuery({ shape }: z.ZodObject, request: FastifyRequest): Record<string, unknown> {
  const entries = Object.entries(request.query as Record<string, string | string[]>);
  return Object.fromEntries(
    entries
      .filter(([name, text]) => text !== '' && name !== ENVIRONMENT_PARAMETER)
      .map(([name, text]) => {
        if (Object.hasOwn(shape, name)) return [name, fromText(shape[name] as z.core.$ZodType, text)];
        throw new Refusal(
          'invalid',
          sentences(msg('unknown_query_parameter', { name }), suggestion(name, Object.keys(shape))),
        );
      }),
  );
}

function fromText(schema: z.core.$ZodType, text: string | string[]): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault)
    return fromText(schema.unwrap(), text);
  if (schema instanceof z.ZodArray) return [text].flat().map((item) => fromText(schema.element, item));
  if (schema instanceof z.ZodNumber) return Number(text);
  if (schema instanceof z.ZodBoolean && (text === 'true' || text === 'false')) return text === 'true';
  return text;
}
