import { z } from 'zod';
import { MAX_BULK_ITEMS } from '../limits';
import { idSchema } from './fields';
import { instanceFilterSchema } from './instances';
import type { RouteTable } from './route';
import { taskFilterSchema } from './tasks';

const idsSchema = z.array(idSchema).max(MAX_BULK_ITEMS);
const namesSchema = z.array(z.string()).max(MAX_BULK_ITEMS);

export const selectionRoutes = {
  'POST /projects/:project/instance-matches': {
    summary: 'Say which of these instances pass a filter',
    access: 'viewer',
    readOnly: true,
    body: z.object({ filter: z.strictObject(instanceFilterSchema.shape), ids: idsSchema }),
    response: idsSchema,
  },
  'POST /projects/:project/task-matches': {
    summary: 'Say which of these tasks pass a filter',
    access: 'viewer',
    readOnly: true,
    body: z.object({ filter: z.strictObject(taskFilterSchema.shape), tasks: namesSchema }),
    response: namesSchema,
  },
} satisfies RouteTable;
