import type { z } from 'zod';
import { problemOf } from '../definition/problems';
import { MAX_PROBLEMS } from '../limits';
import { Refusal } from '../refusal';

/** Each problem has the path of its field, so that a form can mark it. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, MAX_PROBLEMS).map(problemOf);
  throw new Refusal('invalid', problems[0]!.message, problems);
}
