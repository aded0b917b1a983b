import { z } from 'zod';
import { MAX_LOG_READ_BYTES } from '../limits';
import { pageSizeSchema } from './fields';
import type { RouteTable } from './route';

const positionSchema = z.int().min(0);

const logQuerySchema = z.object({
  from: positionSchema.optional().describe('Read forwards from this byte'),
  before: positionSchema.optional().describe('Read the part before this byte; with neither, the tail'),
  bytes: z
    .int()
    .min(4)
    .max(MAX_LOG_READ_BYTES)
    .default(256 * 1024),
  wait: z.boolean().default(false).describe('With `from`: hold the answer a while, until there is more'),
});
export type LogQuery = z.infer<typeof logQuerySchema>;

const logPartSchema = z.object({
  text: z.string().describe('Cut between characters, but not always between lines'),
  from: z.int().describe('Give it as `before` to read further back; 0 at the start'),
  to: z.int().describe('Give it as `from` to read on'),
  size: z.int(),
  ended: z.boolean().describe('The attempt has ended, so the log will not grow'),
});
export type LogPart = z.infer<typeof logPartSchema>;

const logSearchQuerySchema = z.object({
  search: z.string().min(1).max(200).describe('Plain text, in any letter case and any colour'),
  from: positionSchema.default(0),
  limit: pageSizeSchema,
});
export type LogSearchQuery = z.infer<typeof logSearchQuerySchema>;

const logMatchesSchema = z.object({
  matches: z.array(
    z.object({ position: z.int().describe('The byte at which `text` starts'), text: z.string() }),
  ),
  next: z.int().nullable().describe('Give it as `from` to search on'),
});
export type LogMatches = z.infer<typeof logMatchesSchema>;

export const logRoutes = {
  'GET /instances/:instanceId/attempts/:attemptNumber/log': {
    summary: "Read a part of an attempt's log",
    access: 'viewer',
    query: logQuerySchema,
    response: logPartSchema,
  },
  'GET /instances/:instanceId/attempts/:attemptNumber/log/search': {
    summary: "Find lines in an attempt's log",
    access: 'viewer',
    query: logSearchQuerySchema,
    response: logMatchesSchema,
  },
  'GET /instances/:instanceId/log': {
    summary: "Download an instance's log; for a workflow, its steps' logs in order",
    access: 'viewer',
    query: z.object({
      attempt: z.int32().positive().optional().describe('The latest by default'),
      follow: z.boolean().default(false).describe('Go on, through reruns, until the instance has ended'),
    }),
    stream: 'text/plain',
  },
} satisfies RouteTable;
