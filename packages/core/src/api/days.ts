import { z } from 'zod';
import { dateSchema, stateCountsSchema, timeSchema } from './fields';
import type { RouteTable } from './route';
import { foldFlag, taskPageSchema } from './tasks';

const dayQuerySchema = z.object({
  date: dateSchema.optional().describe("Today, in the project's zone, by default"),
});

const completionsSchema = z
  .array(z.object({ at: timeSchema, count: z.number() }))
  .describe("How many of the day's scheduled instances had succeeded by each quarter of an hour");
export type Completions = z.infer<typeof completionsSchema>;

const daySummarySchema = z.object({
  date: z.string(),
  timezone: z.string(),
  total: z.int(),
  states: stateCountsSchema.describe('Of all kinds, as in the list of instances for that date'),
  completions: completionsSchema,
});
export type DaySummary = z.infer<typeof daySummarySchema>;

const gridQuerySchema = taskPageSchema.extend({ from: dateSchema, to: dateSchema, fold: foldFlag });
export type GridQuery = z.infer<typeof gridQuerySchema>;

const gridCellSchema = z.object({
  states: stateCountsSchema,
  instanceId: z.int().nullable().describe('Set if the cell holds just one'),
});
export type GridCell = z.infer<typeof gridCellSchema>;

const gridSchema = z.object({
  dates: z.array(z.string()),
  rows: z.array(
    z.object({
      task: z.string(),
      fold: z
        .object({ family: z.string(), count: z.int() })
        .optional()
        .describe('It stands for all the listed tasks of its family'),
      cells: z
        .array(gridCellSchema)
        .describe('One for each date; none for a family with too many instances to count'),
    }),
  ),
  total: z.int().describe('Of rows'),
});
export type Grid = z.infer<typeof gridSchema>;

export const dayRoutes = {
  'GET /projects/:project/day': {
    summary: "Sum up a day's instances",
    access: 'viewer',
    query: dayQuerySchema,
    response: daySummarySchema,
  },
  'GET /projects/:project/day/usual': {
    summary: "Get the mean completions of the week before a day, on that day's times; empty without history",
    access: 'viewer',
    query: dayQuerySchema,
    response: completionsSchema,
  },
  'GET /projects/:project/grid': {
    summary: 'Get the states of instances, by task and day',
    access: 'viewer',
    query: gridQuerySchema,
    response: gridSchema,
  },
} satisfies RouteTable;
