import { z } from 'zod';
import { MAX_POOL_SLOTS } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { messageSchema, timeSchema } from './fields';
import { instanceRefSchema } from './operations';
import type { RouteTable } from './route';

const isolationGap = messageSchema.nullable();
export const limitSchema = z.int().min(0).max(MAX_POOL_SLOTS).nullable();

const workerSchema = z.object({
  id: z.int(),
  host: z.string(),
  pid: z.int(),
  pool: z.string(),
  state: z
    .enum(['online', 'draining', 'drained', 'silent', 'revoked', 'lost'])
    .describe(
      'Only an online one takes work. A silent one has not been heard from for 20 seconds, and a lost one for its whole lease',
    ),
  drained: z.boolean().describe('An operator has told it to take no work'),
  tokenId: z.int().nullable().describe('Null for one beside `daywheel start`'),
  seenAt: timeSchema,
  givenUpAt: timeSchema.nullable().describe('When its attempts will count as lost, if it is out of reach'),
  instances: z
    .array(instanceRefSchema)
    .describe('If it is not online: the oldest that it holds, of your projects'),
  concurrency: z.int(),
  running: z.int(),
  startedAt: timeSchema,
  isolationGap: isolationGap.describe('Why it runs only what a site administrator published, if it does'),
  containerGap: messageSchema.nullable().describe('Why it cannot run tasks that have an image, if it cannot'),
});
export type WorkerView = z.infer<typeof workerSchema>;

const poolSchema = z.object({
  name: z.string(),
  limit: z.int().nullable().describe('On attempts at once; null for none'),
  reservedFor: z
    .array(z.string())
    .nullable()
    .describe('The only projects that may use it, as `sales` for prod or `sales@dev`; null for all'),
  workers: z.int().describe('Those that take work'),
  capacity: z.int().describe('Their slots together'),
  running: z.int(),
  queued: z.int(),
  isolationGap: isolationGap.describe('That of one of its workers, if they all have one'),
});
export type PoolView = z.infer<typeof poolSchema>;

const projectLoadSchema = z.object({
  project: z.string(),
  limit: z.int().nullable().describe('On attempts at once, in all pools; null for none'),
  running: z.int().describe('Attempts'),
  queued: z.int(),
  unlimitedIn: z
    .array(z.string())
    .describe('Its other environments that have no limit, of those that you may see'),
});
export type ProjectLoad = z.infer<typeof projectLoadSchema>;

export const poolRoutes = {
  'GET /workers': {
    summary: 'List the workers, with their load',
    access: 'signed_in',
    response: z.array(workerSchema),
  },
  'POST /workers/:workerId/drain': {
    summary: 'Drain a worker: it takes no more work, and lets its attempts end',
    access: 'site_admin',
  },
  'POST /workers/:workerId/resume': { summary: 'Put a drained worker back to work', access: 'site_admin' },
  'GET /pools': {
    summary: 'List the pools that have a worker, a setting or work',
    access: 'signed_in',
    response: z.array(poolSchema),
  },
  'PUT /pools/:pool': {
    summary: "Set a pool's limit, or reserve it for some projects",
    access: 'site_admin',
    body: z
      .object({
        limit: limitSchema.optional().describe('0 holds all its work, and null removes the limit'),
        reservedFor: z
          .array(z.string())
          .min(1)
          .nullable()
          .optional()
          .describe(
            'The only projects that may use it, as `sales` for prod or `sales@dev`; null opens it to all',
          ),
      })
      .refine(
        ({ limit, reservedFor }) => limit !== undefined || reservedFor !== undefined,
        serializeMessage(msg('pool_setting_missing')),
      ),
    audited: ['limit', 'reservedFor'],
  },
  'GET /project-limits': {
    summary: "List your projects' limits on attempts at once, with their load",
    access: 'signed_in',
    response: z.array(projectLoadSchema),
  },
  'PUT /projects/:project/limit': {
    summary: "Set a project's limit on attempts at once",
    access: 'site_admin',
    body: z.object({ limit: limitSchema.describe('0 holds all its work, and null removes the limit') }),
    audited: ['limit'],
  },
} satisfies RouteTable;
