import { z } from 'zod';
import { MAX_REVISION_LENGTH } from '../limits';

const text = z.string().trim().min(1).max(MAX_REVISION_LENGTH);

export const gitRevisionSchema = z.object({
  commit: text.describe("A commit's hash, or any other name for the state of the folder"),
  branch: text.nullable().default(null),
  dirty: z.boolean().default(false).describe('What was pushed differs from the commit'),
});
export type GitRevision = z.output<typeof gitRevisionSchema>;

export const versionRevisionSchema = gitRevisionSchema
  .nullable()
  .describe('Of the push that made the version; null if it had none, and after an edit in the console');
