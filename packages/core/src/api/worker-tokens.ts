import { z } from 'zod';
import { name as poolNameSchema } from '../definition/fields';
import { timeSchema } from './fields';
import type { RouteTable } from './route';

const workerTokenSchema = z.object({
  id: z.int(),
  pool: z.string(),
  name: z.string(),
  createdBy: z.string(),
  createdAt: timeSchema,
  workers: z
    .array(z.object({ id: z.int(), host: z.string(), running: z.int() }))
    .describe('Those that use it now. A revocation stops them, and the attempts that they are `running`'),
});
export type WorkerTokenView = z.infer<typeof workerTokenSchema>;

export const workerTokenRoutes = {
  'GET /worker-tokens': {
    summary: "List the workers' tokens that have not been revoked",
    access: 'site_admin',
    response: z.array(workerTokenSchema),
  },
  'POST /worker-tokens': {
    summary: "Create a token for a pool's workers",
    access: 'site_admin',
    body: z.object({
      pool: poolNameSchema,
      name: z.string().trim().min(1).max(100).optional().describe("The pool's, by default"),
    }),
    audited: ['pool', 'name'],
    response: workerTokenSchema.extend({
      token: z.string().describe('Shown only here. It opens nothing in this API'),
    }),
  },
  'DELETE /worker-tokens/:tokenId': {
    summary: "Revoke a workers' token, which stops its workers and kills what they run",
    access: 'site_admin',
  },
} satisfies RouteTable;
