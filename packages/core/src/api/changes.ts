import { z } from 'zod';
import { messageSchema, timeSchema } from './fields';
import { MAX_REQUEST_KEY_LENGTH, type RouteTable } from './route';

const changeSchema = z.object({
  id: z.int(),
  kind: z.string().describe('What was asked for, such as `task_operation`'),
  project: z.string().nullable().describe('Null while the change is still to create it'),
  actor: z.string(),
  startedAt: timeSchema,
  state: z
    .enum(['planning', 'waiting', 'carrying_out', 'stuck'])
    .describe(
      'One that is `waiting` is behind another change. One that is `stuck` keeps failing, and is tried again.',
    ),
  batches: z.int(),
  batchesDone: z.int(),
  error: messageSchema.nullable().describe('Why its last batch failed, if it did'),
  mayCancel: z.boolean().describe('It has not been decided, and the caller may cancel it'),
  mayAbandon: z.boolean().describe('It is stuck, and the caller may abandon it'),
});
export type ChangeView = z.infer<typeof changeSchema>;

export const changeRoutes = {
  'GET /changes': {
    summary: 'List the long requests that are under way, in the projects that you may see',
    access: 'signed_in',
    query: z.object({
      key: z
        .string()
        .max(MAX_REQUEST_KEY_LENGTH)
        .optional()
        .describe('Only your request with this `Idempotency-Key`'),
    }),
    response: z.array(changeSchema),
  },
  'POST /changes/:changeId/cancel': {
    summary:
      "Cancel your own long request, or as a project's administrator any; 409 once it has been decided",
    access: 'signed_in',
  },
  'POST /changes/:changeId/abandon': {
    summary:
      "As a project's administrator, drop the rest of a change that is `stuck`; what it has done stays",
    access: 'signed_in',
  },
} satisfies RouteTable;
