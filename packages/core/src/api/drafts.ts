import { z } from 'zod';
import { EFFECTIVE_MODES, taskNameSchema } from '../definition/task';
import { MAX_NAME_LENGTH, MAX_RUN_TASKS } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { confirmationFields } from './confirmation';
import { cursorFields, pageOf, timeSchema } from './fields';
import { onePathSchema } from './file-diffs';
import { versionRevisionSchema } from './git-revision';
import { publishPreviewSchema } from './publish-preview';
import type { RouteTable } from './route';
import { definitionSchema } from './tasks';

const revisionSchema = z.int32().describe('The revision that you last saw; any other is refused with 409');
const savedSchema = z.object({ revision: z.int(), draft: definitionSchema });
export type SavedDraft = z.infer<typeof savedSchema>;

export const publishOptionsSchema = z.object({
  ...confirmationFields,
  skipMissed: z.boolean().default(false),
  effective: z.enum(EFFECTIVE_MODES).optional().describe("Overrides the task's own"),
  diffOf: onePathSchema,
});
export type PublishOptions = z.infer<typeof publishOptionsSchema>;

const versionSchema = z.object({
  number: z.int(),
  current: z.boolean(),
  source: z.string().nullable(),
  revision: versionRevisionSchema,
  createdBy: z.string(),
  approvedBy: z.string().nullable(),
  createdAt: timeSchema,
});
export type VersionView = z.infer<typeof versionSchema>;

const versionDetailSchema = versionSchema.extend({ definition: definitionSchema, yaml: z.string() });
export type VersionDetail = z.infer<typeof versionDetailSchema>;

const runRequestSchema = z.object({
  // Other routes preview with it, so it must not be passed over.
  dryRun: z
    .literal(false, serializeMessage(msg('run_has_own_preview')))
    .optional()
    .describe('Use `run-preview`'),
  time: z
    .string()
    .optional()
    .describe("The plan time, in the task's zone unless it has an offset; now by default"),
  params: z.record(z.string(), z.string()).optional(),
});
export type RunRequest = z.infer<typeof runRequestSchema>;

const startedSchema = z.object({ id: z.int().describe('The manual instance') });

const publishedRunSchema = runRequestSchema.extend({
  downstream: z
    .union([z.boolean(), z.array(z.string()).max(MAX_RUN_TASKS)])
    .default(false)
    .describe(
      'With all tasks below it. A list of their paths says the same, and is refused if they have changed',
    ),
  key: z
    .string()
    .min(1)
    .max(MAX_NAME_LENGTH)
    .optional()
    .describe('A later request with this key gives back this run'),
});

const startedRunSchema = startedSchema.extend({
  below: z.int().describe('How many more instances are in its run group'),
  repeated: z.boolean().describe('The key had started it already'),
});
export type StartedRun = z.infer<typeof startedRunSchema>;

const runPreviewSchema = z.object({
  tasks: z.array(z.object({ project: z.string(), task: z.string() })).describe('What would run, in order'),
  repeats: z.int().nullable().describe('The instance that the key has started already'),
});
export type RunPreview = z.infer<typeof runPreviewSchema>;

export const draftRoutes = {
  'POST /projects/:project/tasks': {
    summary: 'Create a task, as a draft',
    access: 'developer',
    body: z.object({ name: taskNameSchema, definition: definitionSchema }),
    audited: ['name'],
    response: savedSchema,
  },
  'PUT /projects/:project/tasks/:task/draft': {
    summary: 'Save a draft',
    access: 'developer',
    body: z.object({ revision: revisionSchema, definition: definitionSchema }),
    response: savedSchema,
  },
  'DELETE /projects/:project/tasks/:task/draft': {
    summary: 'Discard the changes that are not published',
    access: 'developer',
    body: z.object({ revision: revisionSchema }),
    response: savedSchema,
  },
  'DELETE /projects/:project/tasks/:task': {
    summary: 'Delete a task that was never published',
    access: 'developer',
  },
  'POST /projects/:project/tasks/:task/rename': {
    summary: 'Rename a task',
    planned: true,
    access: 'developer',
    body: z.object({ ...confirmationFields, name: taskNameSchema }),
    audited: ['name'],
    response: publishPreviewSchema,
  },
  'GET /projects/:project/tasks/:task/export': {
    summary: 'Download the draft as a task file',
    access: 'viewer',
    stream: 'application/yaml',
  },
  'POST /projects/:project/tasks/:task/publish': {
    summary: 'Publish the draft',
    planned: true,
    access: 'developer',
    body: publishOptionsSchema.extend({ revision: revisionSchema }),
    response: publishPreviewSchema,
  },
  'GET /projects/:project/tasks/:task/versions': {
    summary: 'List versions, newest first',
    access: 'viewer',
    query: z.object(cursorFields),
    response: pageOf(versionSchema),
  },
  'GET /projects/:project/tasks/:task/versions/:versionNumber': {
    summary: 'Show a version',
    access: 'viewer',
    response: versionDetailSchema,
  },
  'POST /projects/:project/tasks/:task/versions/:versionNumber/roll-back': {
    summary: 'Publish an earlier version again, with its files, or make the current one take effect now',
    planned: true,
    access: 'developer',
    body: publishOptionsSchema.extend({ effective: z.enum(EFFECTIVE_MODES).default('immediate') }),
    response: publishPreviewSchema,
  },
  'POST /projects/:project/tasks/:task/run': {
    summary: 'Run the published version now',
    access: 'operator',
    audited: ['time', 'downstream', 'key'],
    body: publishedRunSchema,
    response: startedRunSchema,
  },
  'POST /projects/:project/tasks/:task/run-preview': {
    summary: 'Check a run or a test run, and list its tasks',
    access: 'operator',
    readOnly: true,
    body: publishedRunSchema.omit({ dryRun: true }).extend({ draft: z.boolean().default(false) }),
    response: runPreviewSchema,
  },
  'POST /projects/:project/tasks/:task/test-run': {
    summary: 'Run the draft now',
    access: 'developer',
    body: runRequestSchema,
    response: startedSchema,
  },
} satisfies RouteTable;
