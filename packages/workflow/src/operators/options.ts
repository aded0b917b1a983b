import { Refusal } from '@daywheel/core/refusal';
import { didYouMean } from '@daywheel/core/suggestion';
import type { z } from 'zod';

import { type Config, isConfig, merge } from '../config';
import { type Operator, OPERATORS, type OperatorName } from './table';

export function unknownOperator(name: string): string {
  const known = Object.keys(OPERATORS).map((key) => `${key}>`);
  // Digdag's other operators have short names too: rb> is no misspelling of sh>.
  const advice = name.length > 3 && !name.startsWith('td_') ? didYouMean(`${name}>`, known) : '';
  return `The operator ${name}> is not supported.${advice}`;
}

export function lackedOption(operator: string, option: string): string {
  return `The option "${option}" of ${operator}> is not supported, and leaving it out would change the result.`;
}

export function familyOf(name: OperatorName): string {
  const operator: Operator = OPERATORS[name];
  return operator.family ?? name;
}

/** As in Digdag, any variable is an option, and so is what stands under the operator's name: `td: {database: x}`. */
export function withFamilyOptions(name: OperatorName, variables: Config): Config {
  const family = variables[familyOf(name)];
  return isConfig(family) ? merge([family, variables]) : variables;
}

/** Null counts as not given. */
export function givenOptions(schema: z.ZodObject, values: Config): Config {
  return Object.fromEntries(
    Object.keys(schema.shape).flatMap((key) =>
      (values[key] ?? null) === null ? [] : [[key, values[key] ?? null]],
    ),
  );
}

export function describeIssue({ path, message }: z.core.$ZodIssue, operator?: string): string {
  const where = path.map((key) => (key === '_command' ? `${operator}>` : String(key))).join('.');
  return `${where}: ${message}`;
}

export function parseOptions<Schema extends z.ZodObject>(
  schema: Schema,
  values: Config,
  operator?: string,
): z.output<Schema> {
  const parsed = schema.safeParse(givenOptions(schema, values));
  if (parsed.success) return parsed.data;
  throw new Refusal(
    'invalid',
    parsed.error.issues
      .slice(0, 3)
      .map((issue) => describeIssue(issue, operator))
      .join(' '),
  );
}
