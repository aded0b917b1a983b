import { z } from 'zod';
import { CHECK_OUTCOMES, CHECK_SEVERITIES } from '../checks/result';
import { MAX_PAGE_SIZE } from '../limits';
import { messageSchema, timeSchema } from './fields';
import type { RouteTable } from './route';

const measureSchema = z.object({
  attempt: z.int(),
  severity: z.enum(CHECK_SEVERITIES),
  outcome: z.enum(CHECK_OUTCOMES).describe('broken: it could not be made'),
  value: z.string().nullable().describe('What was measured: the first cell, or a count of rows'),
  expected: z.string().describe('With its placeholders and the previous measure filled in'),
});

export const checkResultSchema = measureSchema.extend({
  name: z.string(),
  message: messageSchema.nullable().describe('What is wrong, unless it passed'),
  offending: z
    .object({ columns: z.array(z.string()), rows: z.array(z.array(z.string().nullable())) })
    .nullable()
    .describe('The first few rows that it objects to'),
});
export type CheckResultView = z.infer<typeof checkResultSchema>;

const checkHistorySchema = z.object({
  name: z.string(),
  results: z
    .array(
      measureSchema.extend({
        instanceId: z.int(),
        planTime: timeSchema,
        isOfEarlierRun: z.boolean().describe('Its instance has been rerun since'),
      }),
    )
    .describe('The latest by plan time, oldest first, without test runs of drafts'),
});
export type CheckHistory = z.infer<typeof checkHistorySchema>;

export const checkRoutes = {
  'GET /projects/:project/tasks/:task/checks': {
    summary: "Give the history of a task's checks",
    access: 'viewer',
    query: z.object({
      name: z.string().optional().describe('Only this one, even if the task no longer has it'),
      limit: z.int().min(1).max(MAX_PAGE_SIZE).default(60).describe('For each check'),
    }),
    response: z.array(checkHistorySchema),
  },
} satisfies RouteTable;
