import { z } from 'zod';
import { MAX_TEXT_LENGTH } from '../limits';
import { confirmationFields } from './confirmation';
import { effectsSchema, instanceRefSchema } from './operations';
import type { RouteTable } from './route';

const RUN_GROUP_STATES = ['running', 'blocked', 'cancelled', 'succeeded', 'failed'] as const;
export type RunGroupState = (typeof RUN_GROUP_STATES)[number];

const runGroupSchema = z.object({
  state: z
    .enum(RUN_GROUP_STATES)
    .describe('`blocked` when nothing can run until someone deals with a failed or paused instance'),
  key: z.string().nullable(),
  instances: z.array(instanceRefSchema).describe('Each after its upstreams'),
  unended: z.int().describe('How many a cancellation would drop or call off'),
  rerunnable: z.int().describe('How many have failed or were dropped, and may run again'),
});
export type RunGroupView = z.infer<typeof runGroupSchema>;

const outcomeSchema = runGroupSchema.extend(effectsSchema.shape);
export type RunGroupOutcome = z.infer<typeof outcomeSchema>;

const requestSchema = z.strictObject({
  comment: z.string().max(MAX_TEXT_LENGTH).optional(),
  ...confirmationFields,
});

/** A run group is named by any of its instances. */
export const runGroupRoutes = {
  'GET /instances/:instanceId/run-group': {
    summary: 'Show all that was started together with a manual instance',
    access: 'viewer',
    response: runGroupSchema,
  },
  'POST /instances/:instanceId/run-group/cancel': {
    summary: 'Drop what has not started',
    access: 'operator',
    audited: ['kill'],
    planned: true,
    body: requestSchema.extend({ kill: z.boolean().default(false).describe('Kill what is running too') }),
    response: outcomeSchema,
  },
  'POST /instances/:instanceId/run-group/rerun': {
    summary: 'Rerun what has failed or was dropped',
    access: 'operator',
    audited: ['latest'],
    planned: true,
    body: requestSchema.extend({ latest: z.boolean().default(false).describe('Use the latest versions') }),
    response: outcomeSchema,
  },
} satisfies RouteTable;
