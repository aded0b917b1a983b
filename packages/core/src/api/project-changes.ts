import { z } from 'zod';
import { name } from '../definition/fields';
import { confirmationFields, previewFields } from './confirmation';
import { messageSchema } from './fields';
import type { RouteTable } from './route';

const dependentSchema = z.object({
  project: z.string(),
  task: z.string(),
  fate: z
    .enum(['blocks', 'goes_offline', 'lets_go', 'requires', 'stays'])
    .describe(
      '`lets_go`: it came by `depends_on: auto`, and goes on without the dependency. `requires`: a workflow whose `require>` will fail',
    ),
});
export type Dependent = z.infer<typeof dependentSchema>;

const projectChangeSchema = z.object({
  applied: z.boolean(),
  effects: z.array(messageSchema).describe('What it does'),
  obstacles: z.array(messageSchema).describe('Why it would be refused'),
  dependents: z
    .object({ total: z.int(), first: z.array(dependentSchema) })
    .describe(
      "Other projects' tasks. Of a project that you may not see, only the direct dependents are named",
    ),
  ...previewFields,
});
export type ProjectChange = z.infer<typeof projectChangeSchema>;

const shared = { access: 'admin', planned: true, response: projectChangeSchema } as const;

export const projectChangeRoutes = {
  'POST /projects/:project/archive': {
    ...shared,
    summary: 'Archive a project',
    body: z.object({
      ...confirmationFields,
      downstream: z
        .boolean()
        .default(false)
        .describe("Take other projects' tasks that depend on it offline too"),
    }),
    audited: ['downstream'],
  },
  'POST /projects/:project/restore': {
    ...shared,
    summary: 'Restore an archived project',
    body: z.object({
      ...confirmationFields,
      keepOffline: z.boolean().default(false).describe('Leave its tasks offline'),
    }),
    audited: ['keepOffline'],
  },
  'POST /projects/:project/delete': {
    ...shared,
    summary: 'Delete an archived project for good',
    body: z.object(confirmationFields),
  },
  'POST /projects/:project/rename': {
    ...shared,
    summary: 'Rename a project, in all of its environments',
    body: z.object({ ...confirmationFields, name }),
    audited: ['name'],
  },
} satisfies RouteTable;
