import { z } from 'zod';
import { taskDefinitionSchema, zoneSchema } from './task';
import { moduleOf, TASK_TYPES } from './types/table';

const fileSchema = z
  .looseObject({
    timezone: zoneSchema.optional().describe("For this file's tasks; the project's by default"),
    tasks: z.record(z.string(), taskDefinitionSchema),
  })
  .meta({ title: 'Daywheel task file' });

const HAVE_SHORT_FORM: unknown[] = TASK_TYPES.filter((type) => moduleOf(type).hasShortForm);
const HAVE_OWN_FILE = TASK_TYPES.filter((type) => moduleOf(type).ownFile);

type JsonSchema = z.core.JSONSchema.BaseSchema;

function offerAlso(schema: JsonSchema, other: JsonSchema): void {
  const { description, ...rest } = schema;
  for (const key of Object.keys(rest)) delete schema[key];
  Object.assign(schema, { description, anyOf: [rest, other] });
}

/** For editors. Zod describes canonical values only, so the short forms that people type are added. */
export function taskFileJsonSchema(): Record<string, unknown> {
  return z.toJSONSchema(fileSchema, {
    target: 'draft-7',
    io: 'input',
    override: ({ jsonSchema, path }) => {
      const [owner, last] = path.slice(-2);
      for (const type of HAVE_OWN_FILE) delete jsonSchema.properties?.[type];
      if (jsonSchema.type === 'array' && typeof jsonSchema.items === 'object' && owner === 'properties') {
        offerAlso(jsonSchema, jsonSchema.items as JsonSchema);
      } else if (jsonSchema.type === 'object' && (owner === 'depends_on' || HAVE_SHORT_FORM.includes(last))) {
        offerAlso(jsonSchema, { type: 'string' });
      } else if (last === 'working_day') {
        offerAlso(jsonSchema, { enum: ['first', 'last'] });
      } else if (jsonSchema.type === 'string' && last === 'additionalProperties') {
        Object.assign(jsonSchema, { type: ['string', 'number', 'boolean', 'null'] });
      }
    },
  });
}
