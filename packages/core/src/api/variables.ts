import { z } from 'zod';
import { MAX_VARIABLE_LENGTH } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { isStorable } from '../storable-text';
import { confirmationFields, previewFields } from './confirmation';
import { cursorFields, idSchema, pageOf, timeSchema } from './fields';
import { waitingRequestSchema } from './publish-preview';
import type { RouteTable } from './route';

const variableSchema = z.object({
  name: z.string(),
  value: z.string(),
  updatedAt: timeSchema,
  updatedBy: z.string(),
});
export type VariableView = z.infer<typeof variableSchema>;

const changeSchema = z.object({
  id: idSchema,
  name: z.string(),
  before: z.string().nullable().describe('Null if it was not set'),
  after: z.string().nullable().describe('Null if it was removed'),
  at: timeSchema,
  by: z.string(),
  approvedBy: z.string().nullable(),
});
export type VariableChange = z.infer<typeof changeSchema>;

const requestSchema = waitingRequestSchema
  .optional()
  .describe('Nothing has changed yet: this waits for approval');

const outcomeSchema = z.object({ before: changeSchema.shape.before, request: requestSchema });
export type VariableOutcome = z.infer<typeof outcomeSchema>;

const removalSchema = z.object({
  usedBy: z.array(z.string()).describe('The first of the published tasks that use it'),
  usedByCount: z.int(),
  request: requestSchema,
  ...previewFields,
});
export type VariableRemoval = z.infer<typeof removalSchema>;

export const usedVariableSchema = z.object({
  attempt: z.int().nullable().describe("Its number. Null where the task's `when` was false"),
  name: z.string(),
  value: z.string(),
  current: z.string().nullable().describe('What a rerun would take; null if it has been removed'),
});
export type UsedVariable = z.infer<typeof usedVariableSchema>;

export const variableRoutes = {
  'GET /projects/:project/variables': {
    summary: "List a project's variables",
    access: 'viewer',
    response: z.array(variableSchema),
  },
  'PUT /projects/:project/variables/:variable': {
    summary: 'Set a variable',
    access: 'developer',
    body: z.object({
      value: z
        .string()
        .max(MAX_VARIABLE_LENGTH)
        .refine(isStorable, serializeMessage(msg('variable_not_storable'))),
    }),
    response: outcomeSchema,
  },
  'DELETE /projects/:project/variables/:variable': {
    summary: 'Remove a variable',
    access: 'developer',
    body: z.object(confirmationFields).prefault({}),
    response: removalSchema,
  },
  'GET /projects/:project/variable-history': {
    summary: "List the changes of a project's variables, latest first",
    access: 'viewer',
    query: z.object({ name: z.string().max(1000).optional().describe('Of one variable'), ...cursorFields }),
    response: pageOf(changeSchema),
  },
} satisfies RouteTable;
