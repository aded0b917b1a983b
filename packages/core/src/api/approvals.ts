import { z } from 'zod';
import { MAX_BULK_ITEMS, MAX_NAME_LENGTH, MAX_TEXT_LENGTH } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { confirmationFields } from './confirmation';
import { publishOptionsSchema } from './drafts';
import { cursorFields, idSchema, messageSchema, pageOf, problemSchema, timeSchema } from './fields';
import { fileDiffSchema, onePathSchema } from './file-diffs';
import { gitRevisionSchema } from './git-revision';
import { publishPreviewSchema, taskChangeSchema } from './publish-preview';
import type { RouteTable } from './route';

export const REQUEST_KINDS = [
  'push',
  'promote',
  'publish',
  'roll_back',
  'rename',
  'set_variable',
  'remove_variable',
  'switch_off',
] as const;
export type RequestKind = (typeof REQUEST_KINDS)[number];

export const REQUEST_STATES = [
  'waiting',
  'approved',
  'rejected',
  'withdrawn',
  'superseded',
  'outdated',
  'expired',
] as const;
export type RequestState = (typeof REQUEST_STATES)[number];

const requestSchema = z.object({
  id: idSchema,
  kind: z.enum(REQUEST_KINDS).describe('`switch_off` ends the need for approval'),
  state: z.enum(REQUEST_STATES),
  title: messageSchema,
  author: z.string(),
  onBehalfOf: z.string().nullable().describe('Who issued the token, if the author is a service account'),
  tasks: z.int().describe('How many tasks it changes'),
  files: z.int().describe('How many files it changes'),
  filesNotShown: z.int().describe('Of those, how many have no stored diff: ask a dry run of the approval'),
  revision: gitRevisionSchema.nullable().describe('Null unless all of its tasks come from the same one'),
  createdAt: timeSchema,
  closedAt: timeSchema.nullable(),
  closedBy: z.string().nullable(),
  comment: z.string().nullable().describe('Of whoever closed it'),
  supersededBy: idSchema.nullable(),
});
export type RequestView = z.infer<typeof requestSchema>;

const requestDetailSchema = requestSchema.extend({
  link: z.string().describe('Its page in the console'),
  isYours: z.boolean(),
  notYoursToApprove: messageSchema.nullable().describe('Why you may not approve it'),
});
export type RequestDetail = z.infer<typeof requestDetailSchema>;

const diffSchema = fileDiffSchema.extend({
  task: z
    .object({
      change: taskChangeSchema.shape.change,
      notes: z.array(messageSchema).describe('What the patch does not show'),
    })
    .nullable()
    .describe(
      "Null for a file or a variable. Otherwise it is the diff of a definition, and `path` is the task's name",
    ),
});
export type RequestDiff = z.infer<typeof diffSchema>;

const ruleSchema = z.object({
  required: z.boolean(),
  waiting: z.int().describe('How many requests wait'),
});
export type ApprovalRule = z.infer<typeof ruleSchema>;

const commentSchema = z.string().trim().max(MAX_TEXT_LENGTH);

export const approvalRoutes = {
  'POST /projects/:project/promote': {
    summary:
      "Publish another environment's versions and files here, all or nothing; it also takes a role there",
    access: 'developer',
    createsProject: true,
    planned: true,
    audited: ['from', 'tasks', 'prune'],
    body: publishOptionsSchema.extend({
      from: z.string().max(MAX_NAME_LENGTH).describe('The environment'),
      tasks: z
        .array(z.string().max(MAX_NAME_LENGTH))
        .min(1)
        .max(MAX_BULK_ITEMS)
        .optional()
        .describe('Tasks, or families as their names are written; all that are online by default'),
      prune: z.boolean().default(false).describe('Take tasks that are not online there offline'),
    }),
    response: publishPreviewSchema.extend({ notes: z.array(problemSchema) }),
  },
  'GET /projects/:project/approval': {
    summary: 'Say whether a second person approves each publish',
    access: 'viewer',
    response: ruleSchema,
  },
  'PUT /projects/:project/approval': {
    summary: 'Require approval at once, or ask for a second person to approve switching it off',
    access: 'admin',
    audited: ['required'],
    body: z.object({ required: z.boolean() }),
    response: ruleSchema.extend({ requestId: idSchema.optional().describe('The request to switch it off') }),
  },
  'GET /projects/:project/requests': {
    summary: 'List requests for approval, newest first',
    access: 'viewer',
    query: z.object({ ...cursorFields, state: z.enum(['waiting', 'closed']).optional() }),
    response: pageOf(requestSchema),
  },
  'GET /projects/:project/requests/:requestId': {
    summary: 'Show a request',
    access: 'viewer',
    response: requestDetailSchema,
  },
  'GET /projects/:project/requests/:requestId/diffs': {
    summary:
      'List all that a request changes: edited definitions, files, and the tasks that change only with those',
    access: 'viewer',
    query: z.object(cursorFields),
    response: pageOf(diffSchema),
  },
  'POST /projects/:project/requests/:requestId/approve': {
    summary: "Approve another's request, which carries it out; 409 if it would now make another change",
    access: 'developer',
    planned: true,
    body: z.object({ ...confirmationFields, diffOf: onePathSchema, comment: commentSchema.optional() }),
    response: publishPreviewSchema.extend({ notes: z.array(problemSchema).optional() }),
  },
  'POST /projects/:project/requests/:requestId/reject': {
    summary: "Reject another's request",
    access: 'developer',
    body: z.object({ comment: commentSchema.min(1, serializeMessage(msg('rejection_needs_comment'))) }),
    response: requestSchema,
  },
  'POST /projects/:project/requests/:requestId/withdraw': {
    summary: 'Withdraw your own request',
    access: 'developer',
    body: z.object({ comment: commentSchema.optional() }),
    response: requestSchema,
  },
} satisfies RouteTable;
