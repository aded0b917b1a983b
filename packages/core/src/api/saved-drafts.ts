import { z } from 'zod';
import { TASK_TYPES } from '../definition/types/table';
import { timeSchema } from './fields';
import type { RouteTable } from './route';
import { definitionSchema } from './tasks';

const draftEntrySchema = z.object({
  revision: z.int(),
  type: z.enum(TASK_TYPES),
  savedAt: timeSchema.nullable(),
  savedBy: z.string().nullable().describe('Null for what a save replaced, if that was not itself saved here'),
});
export type DraftEntry = z.infer<typeof draftEntrySchema>;

export const savedDraftRoutes = {
  'GET /projects/:project/tasks/:task/drafts': {
    summary: 'List the saved drafts that are kept, newest first',
    access: 'viewer',
    response: z.array(draftEntrySchema),
  },
  'GET /projects/:project/tasks/:task/drafts/:revisionNumber': {
    summary: 'Show a saved draft',
    access: 'viewer',
    response: z.object({ definition: definitionSchema }),
  },
} satisfies RouteTable;
