import { z } from 'zod';
import { MAX_POOL_SLOTS } from '../limits';
import { messageSchema, timeSchema } from './fields';
import type { RouteTable } from './route';

const isolationGap = messageSchema.nullable();

const workerSchema = z.object({
  id: z.int(),
  host: z.string(),
  pid: z.int(),
  pool: z.string(),
  state: z
    .enum(['online', 'draining', 'lost'])
    .describe('A lost one is listed until its attempts are given up'),
  concurrency: z.int(),
  running: z.int(),
  startedAt: timeSchema,
  isolationGap: isolationGap.describe('Why it runs only what a site administrator published, if it does'),
});
export type WorkerView = z.infer<typeof workerSchema>;

const poolSchema = z.object({
  name: z.string(),
  limit: z.int().nullable().describe('On attempts at once; null for none'),
  workers: z.int().describe('Those that take work'),
  capacity: z.int().describe('Their slots together'),
  running: z.int(),
  queued: z.int(),
  isolationGap: isolationGap.describe('That of one of its workers, if they all have one'),
});
export type PoolView = z.infer<typeof poolSchema>;

export const poolRoutes = {
  'GET /workers': {
    summary: 'List the workers, with their load',
    access: 'signed_in',
    response: z.array(workerSchema),
  },
  'GET /pools': {
    summary: 'List the pools that have a worker, a limit or work',
    access: 'signed_in',
    response: z.array(poolSchema),
  },
  'PUT /pools/:pool': {
    summary: "Set a pool's limit; 0 holds all its work, and null removes the limit",
    access: 'site_admin',
    body: z.object({ limit: z.int().min(0).max(MAX_POOL_SLOTS).nullable() }),
    audited: ['limit'],
  },
} satisfies RouteTable;
