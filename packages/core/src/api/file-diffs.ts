import { z } from 'zod';
import { versionRevisionSchema } from './git-revision';
import type { RouteTable } from './route';

const sideSchema = z.object({ bytes: z.int(), executable: z.boolean() }).nullable();

export const fileDiffSchema = z.object({
  path: z.string(),
  before: sideSchema.describe('Null if the file is added'),
  after: sideSchema.describe('Null if the file is removed'),
  patch: z.string().describe('The hunks of a unified diff. Control characters are spelt out, as in <U+001B>'),
  lines: z.object({ added: z.int(), removed: z.int() }).nullable().describe('Null if it was not compared'),
  omitted: z
    .enum(['binary', 'too_large', 'rest', 'no_room'])
    .nullable()
    .describe(
      'Why the patch is empty, or `rest` if it is cut short. Ask for this file alone to get all of it',
    ),
});
export type FileDiff = z.infer<typeof fileDiffSchema>;

export const fileDiffsSchema = z.object({
  items: z.array(fileDiffSchema).describe('A path comes twice if tasks had different contents of it'),
  unlisted: z.array(z.string()).describe('The paths for which there was no room in `items`'),
  total: z.int(),
  digest: z.string().describe('Stands for every changed path, with its contents and modes'),
});
export type FileDiffs = z.infer<typeof fileDiffsSchema>;

export const onePathSchema = z
  .string()
  .optional()
  .describe("Gives only this file's changes, and all of them");

const comparedSchema = z.object({ number: z.int(), yaml: z.string(), revision: versionRevisionSchema });

const comparisonSchema = z.object({
  before: comparedSchema.nullable(),
  after: comparedSchema,
  files: fileDiffsSchema,
});
export type VersionComparison = z.infer<typeof comparisonSchema>;

export const fileDiffRoutes = {
  'GET /projects/:project/tasks/:task/versions/:versionNumber/diff': {
    summary: 'Compare a version, and the files that it can read, with another',
    access: 'viewer',
    query: z.object({
      from: z.int32().min(0).optional().describe('The version before it by default; 0 stands for nothing'),
      path: onePathSchema,
    }),
    response: comparisonSchema,
  },
} satisfies RouteTable;
