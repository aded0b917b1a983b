import { problemOfFault, publishingFaults } from '@daywheel/core/definition/publishable';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import type { Problem } from '@daywheel/core/refusal';
import { taskFileReader } from '@daywheel/workflow/paths';
import type { Queryable } from '../database/connection';
import { readBundle } from './bundles';

/** A draft has no files of its own. It runs with those of the task's published version. */
export interface DraftWithFiles {
  draft: TaskDefinition;
  source: string | null;
  bundleHash: string | null;
}

/** What `validate` would say of a draft. */
export async function draftProblems(
  db: Queryable,
  { draft, source, bundleHash }: DraftWithFiles,
): Promise<Problem[]> {
  const read = taskFileReader(await readBundle(db, bundleHash), source);
  return [...(await workflowProblems(draft)), ...publishingFaults(draft, read).map(problemOfFault)];
}

/** A typed workflow is saved with whatever errors it has, and they come up when it is to run. */
export async function workflowProblems({ workflow }: TaskDefinition): Promise<Problem[]> {
  if (workflow?.text === undefined) return [];
  const { readTypedWorkflow } = await import('@daywheel/workflow/typed-workflow');
  return readTypedWorkflow(workflow.text).problems;
}
