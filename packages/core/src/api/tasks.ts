import { z } from 'zod';
import { ONS } from '../definition/task';
import type { ScheduleSpec } from '../schedule/schedule';
import type { TaskDefinition } from '../definition/task';
import { TASK_TYPES } from '../definition/types/table';
import { INSTANCE_KINDS, INSTANCE_STATES, REASONS, TASK_STATES } from '../lifecycle/states';
import { MAX_GRAPH_NODES } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { FREQUENCIES } from '../schedule/pattern';
import {
  idSchema,
  messageSchema,
  pageSizeSchema,
  searchSchema,
  stateCountsSchema,
  timeSchema,
} from './fields';
import type { RouteTable } from './route';

export const onSchema = z.enum(ONS).optional().describe('Absent for `success`');

export const taskTypeSchema = z.enum(TASK_TYPES);
const frequencySchema = z.enum(FREQUENCIES);

/** The server checks a definition itself, so that it can name the setting at fault. */
export const definitionSchema = z
  .custom<TaskDefinition>(
    (value) => typeof value === 'object' && value !== null,
    serializeMessage(msg('expected_task')),
  )
  .meta({ type: 'object', description: 'One task, as in a task file' });

const runSchema = z.object({
  id: z.int(),
  kind: z.enum(INSTANCE_KINDS),
  state: z.enum(INSTANCE_STATES),
  reason: z.enum(REASONS).nullable(),
  planTime: timeSchema,
  startedAt: timeSchema.nullable(),
  endedAt: timeSchema.nullable(),
});
export type Run = z.infer<typeof runSchema>;

export const taskRefSchema = z.object({
  id: z.int(),
  project: z.string(),
  name: z.string(),
  state: z.enum(TASK_STATES),
  type: taskTypeSchema,
  frequency: frequencySchema.nullable().describe('Null for a task that runs on demand'),
});
export type TaskRef = z.infer<typeof taskRefSchema>;

export const FAMILY = 'The `for_each` that gave it, as `file: name`';

export const TRAITS = ['type', 'schedule', 'owner'] as const;
export type Trait = (typeof TRAITS)[number];

const foldSchema = z.object({
  count: z.int(),
  states: z.partialRecord(z.enum(TASK_STATES), z.int()),
});
export type Fold = z.infer<typeof foldSchema>;

const taskSchema = taskRefSchema.extend({
  family: z.string().nullable().describe(FAMILY),
  fold: foldSchema
    .extend({
      latest: stateCountsSchema
        .nullable()
        .describe("Each task's latest instance that is due. Null if they are too many"),
      alikeIn: z.array(z.enum(TRAITS)).describe('What they are known to have in common'),
    })
    .optional()
    .describe('It stands for all the listed tasks of its family'),
  version: z.int().nullable(),
  hasDraft: z.boolean().describe('It has changes that are not published'),
  description: z.string().nullable(),
  owner: z.string().nullable(),
  tags: z.array(z.string()),
  timezone: z.string(),
  schedule: z.custom<ScheduleSpec>().meta({ type: 'object' }).nullable(),
  followsUpstream: z
    .boolean()
    .describe('Its schedule is that of an upstream, and is known once it is published'),
  nextRun: timeSchema.nullable(),
  scheduleEnded: z.boolean(),
  schedulesOff: z.boolean().describe("It has a schedule, and its project's schedules are off"),
  generationError: messageSchema.nullable(),
  recent: z.array(runSchema).describe('The latest instances that are due, oldest first'),
});
export type TaskView = z.infer<typeof taskSchema>;

const taskDetailSchema = taskSchema.extend({
  definition: definitionSchema.nullable().describe('As published'),
  scheduledFrom: timeSchema
    .nullable()
    .describe(
      'When the published schedule took effect, or will. Null if there is none, or the task is offline',
    ),
  draft: definitionSchema.describe('What an editor starts from: the draft, or else what is published'),
  revision: z.int().describe('Send it back to save or publish the draft'),
  source: z.string().nullable().describe('The file that it was pushed from'),
  upstreams: z.array(
    taskRefSchema.extend({
      table: z
        .string()
        .nullable()
        .describe('The table from which `auto` inferred it; null if it is written by hand'),
    }),
  ),
  downstreams: z.array(taskRefSchema).describe('The first few; `downstreamCount` has them all'),
  downstreamCount: z.int(),
});
export type TaskDetail = z.infer<typeof taskDetailSchema>;

export const taskFilterSchema = z.object({
  search: searchSchema.optional().describe('Part of the name'),
  state: z.array(z.enum(TASK_STATES)).optional().describe('By default, all but offline'),
  owner: z.string().optional(),
  tag: z.string().optional(),
  family: z.string().optional().describe(FAMILY),
  frequency: z.enum([...FREQUENCIES, 'on_demand']).optional(),
});
export type TaskFilter = z.infer<typeof taskFilterSchema>;

export const taskPageSchema = taskFilterSchema.extend({
  offset: z.int().min(0).default(0),
  limit: pageSizeSchema,
});
export type TaskPageQuery = z.infer<typeof taskPageSchema>;

export const foldFlag = z.boolean().default(false).describe('Show the tasks of one `for_each` as one');

const taskMatchSchema = taskRefSchema.extend({
  output: z.string().nullable().describe('The output that matched, if the name did not'),
});
export type TaskMatch = z.infer<typeof taskMatchSchema>;

const taskGraphQuerySchema = z.object({
  around: z.string().optional().describe("A task's name; without it, the whole project"),
  depth: z.int().min(0).max(MAX_GRAPH_NODES).default(2),
  expand: z.array(idSchema).default([]).describe('Tasks whose neighbours are shown too'),
  fold: foldFlag,
  unfold: z.array(z.string()).default([]).describe('Families whose tasks are shown one by one all the same'),
  limit: z.int().min(1).max(MAX_GRAPH_NODES).default(1000),
});
export type TaskGraphQuery = z.infer<typeof taskGraphQuerySchema>;

const taskGraphSchema = z.object({
  nodes: z.array(
    taskRefSchema.extend({
      more: z.boolean().describe('It has neighbours not shown'),
      fold: foldSchema
        .extend({ family: z.string() })
        .optional()
        .describe('It stands for several tasks of one family'),
    }),
  ),
  edges: z.array(z.object({ from: z.int().describe('The upstream'), to: z.int(), on: onSchema })),
  truncated: z.boolean(),
});
export type TaskGraph = z.infer<typeof taskGraphSchema>;

const taskEventSchema = z.object({
  at: timeSchema,
  state: z.enum(TASK_STATES),
  cause: z.string(),
  actor: z.string(),
  comment: messageSchema.nullable(),
});
export type TaskEventView = z.infer<typeof taskEventSchema>;

export const taskRoutes = {
  'GET /projects/:project/tasks': {
    summary: 'List tasks by name',
    access: 'viewer',
    query: taskPageSchema.extend({ fold: foldFlag }),
    response: z.object({
      items: z.array(taskSchema),
      total: z.int(),
      rows: z.int().describe('The items on all pages, which with `fold` may be fewer than the tasks'),
    }),
  },
  'GET /projects/:project/task-labels': {
    summary: 'List the owners and tags in use',
    access: 'viewer',
    response: z.object({ owners: z.array(z.string()), tags: z.array(z.string()) }),
  },
  'GET /task-search': {
    summary: 'Find tasks by name or output, in all your projects',
    access: 'signed_in',
    query: z.object({ search: searchSchema.default(''), limit: pageSizeSchema }),
    response: z.array(taskMatchSchema),
  },
  'GET /projects/:project/task-graph': {
    summary: 'Get the graph of tasks, whole or around one',
    access: 'viewer',
    query: taskGraphQuerySchema,
    response: taskGraphSchema,
  },
  'GET /projects/:project/tasks/:task': {
    summary: 'Show a task',
    access: 'viewer',
    response: taskDetailSchema,
  },
  'GET /projects/:project/tasks/:task/runs': {
    summary: "List a task's latest instances that are due, oldest first, with their times",
    access: 'viewer',
    query: z.object({ limit: pageSizeSchema }),
    response: z.array(runSchema),
  },
  'GET /projects/:project/tasks/:task/history': {
    summary: "List the changes of a task's state, newest first",
    access: 'viewer',
    query: z.object({ limit: pageSizeSchema }),
    response: z.array(taskEventSchema),
  },
} satisfies RouteTable;
