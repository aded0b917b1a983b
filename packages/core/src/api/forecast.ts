import { z } from 'zod';
import { DOUBTS, OBSTACLES } from '../forecast/job';
import { INSTANCE_STATES } from '../lifecycle/states';
import { MAX_PAGE_SIZE } from '../limits';
import { dateSchema, idSchema, searchSchema, timeSchema } from './fields';
import type { RouteTable } from './route';
import { FAMILY } from './tasks';

/** Of a project that the caller may not see, only the names and the state are given. */
const slotRefSchema = z.object({
  id: idSchema.nullable(),
  project: z.string(),
  task: z.string(),
  state: z.enum(INSTANCE_STATES).nullable().describe('Null where there is no instance'),
  planTime: timeSchema.nullable(),
});
export type SlotRef = z.infer<typeof slotRefSchema>;

const statusSchema = z
  .enum(['expected', 'unknown', 'blocked', 'skipped'])
  .describe('unknown: `cause` leaves only a lower bound. skipped: it is expected to be skipped');
export type OutlookStatus = z.infer<typeof statusSchema>;

const outlookSchema = z.object({
  status: statusSchema,
  end: timeSchema.nullable().describe('Only where it is `expected`'),
  earliestEnd: timeSchema.nullable().describe('Only where it is `unknown`'),
  cause: slotRefSchema.extend({ kind: z.enum([...OBSTACLES, ...DOUBTS, 'hidden']) }).nullable(),
});
export type Outlook = z.infer<typeof outlookSchema>;

const instanceOutlookSchema = outlookSchema.extend({
  ...slotRefSchema.shape,
  start: timeSchema.nullable(),
  deadline: timeSchema.nullable().describe('Its SLA, until that has passed'),
  atRisk: z.boolean(),
  responsible: slotRefSchema
    .extend({ delay: z.int().nullable().describe('Milliseconds behind its usual time') })
    .nullable()
    .describe('Where it is at risk. It may be the instance itself'),
});
export type InstanceOutlook = z.infer<typeof instanceOutlookSchema>;

const forecastSchema = z.object({
  madeAt: timeSchema,
  truncated: z.boolean().describe('There are more unfinished instances than one forecast covers'),
  counts: z.record(statusSchema, z.int()),
  deadlines: z.int(),
  atRisk: z.int(),
  items: z.array(instanceOutlookSchema).describe('Those at risk first, then by deadline, then by end'),
});
export type ProjectForecast = z.infer<typeof forecastSchema>;

const span = z.int().nullable();

const legSchema = slotRefSchema.extend({
  readyAt: timeSchema.nullable(),
  start: timeSchema.nullable(),
  end: timeSchema.nullable(),
  upstreams: span.describe('Milliseconds from when it was due until its last upstream ended'),
  queueing: span.describe('Milliseconds from then until it started'),
  running: span,
  usual: span,
  isForecast: z.boolean(),
});
export type PathLeg = z.infer<typeof legSchema>;

const pathSchema = z.object({
  legs: z.array(legSchema).describe('Earliest first; the last is the instance itself'),
  truncated: z.boolean().describe('The path begins earlier'),
  outlook: outlookSchema.nullable().describe('Null once it has ended'),
});
export type CriticalPath = z.infer<typeof pathSchema>;

const offset = z.int().describe('Milliseconds after `origin`');

const barSchema = z.object({
  id: idSchema,
  state: z.enum(INSTANCE_STATES),
  status: statusSchema.optional().describe('Where it has not ended'),
  start: offset,
  end: offset,
  deadline: offset.optional(),
  isLate: z.boolean().optional().describe('Its deadline is at risk, or was missed'),
});
export type TimelineBar = z.infer<typeof barSchema>;

const timelineSchema = z.object({
  origin: timeSchema.describe('The start of the day'),
  now: offset,
  rows: z
    .array(
      z.object({
        task: z.string(),
        family: z.string().optional().describe(FAMILY),
        bars: z.array(barSchema),
      }),
    )
    .describe('By their first start'),
  focus: idSchema.nullable().describe('The first instance to be late, or else the last to end'),
  truncated: z.boolean(),
});
export type DayTimeline = z.infer<typeof timelineSchema>;

export const forecastRoutes = {
  'GET /projects/:project/forecast': {
    summary: "Forecast a project's unfinished instances, with the deadlines at risk first",
    access: 'viewer',
    query: z.object({
      task: z.string().optional(),
      id: z.array(idSchema).max(MAX_PAGE_SIZE).optional().describe('Only these instances'),
      atRisk: z.boolean().optional().describe('List only those at risk'),
      limit: z.int().min(1).max(MAX_PAGE_SIZE).default(50),
    }),
    response: forecastSchema,
  },
  'GET /projects/:project/forecast/backfills': {
    summary: "Forecast the end of each of a project's unfinished backfills",
    access: 'viewer',
    response: z.array(outlookSchema.extend({ backfill: idSchema })),
  },
  'GET /projects/:project/timeline': {
    summary: "Give the actual and forecast times of a day's scheduled instances",
    access: 'viewer',
    query: z.object({ date: dateSchema, search: searchSchema.optional() }),
    response: timelineSchema,
  },
  'GET /instances/:instanceId/critical-path': {
    summary: 'Show what an instance waited for, or is forecast to wait for',
    access: 'viewer',
    response: pathSchema,
  },
} satisfies RouteTable;
