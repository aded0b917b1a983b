import { type Fault, lineOf, problemOfFault } from '@daywheel/core/definition/fault';
import { publishingFaults } from '@daywheel/core/definition/publishable';
import { type TaskDefinition, taskType } from '@daywheel/core/definition/task';
import { moduleOf } from '@daywheel/core/definition/types/table';
import { about, msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import { taskFileReader } from '@daywheel/workflow/paths';
import type { Queryable } from '../../database/connection';
import { renamedNames } from '../../lifecycle/reads/former-names';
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
  environment: string,
): Promise<Problem[]> {
  const read = taskFileReader(await readBundle(db, bundleHash), source);
  const renamed = draft.depends_on && (await renamedNames(db, environment));
  const faults = publishingFaults(draft, read, renamed).map((fault) => withLine(fault, draft));
  return [...(await workflowProblems(draft)), ...faults.map(problemOfFault)];
}

/** Code that was typed into an editor has no file, and its lines are counted from its own start. */
function withLine(fault: Fault, draft: TaskDefinition): Fault {
  const type = taskType(draft);
  const isCode = fault.path[0] === type && moduleOf(type).syntax !== 'text' && fault.upTo && !fault.file;
  return isCode
    ? { ...fault, message: about(msg('line_of_code', { line: lineOf(fault) }), fault.message) }
    : fault;
}

/** A typed workflow is saved with whatever errors it has, and they come up when it is to run. */
async function workflowProblems({ workflow }: TaskDefinition): Promise<Problem[]> {
  if (workflow?.text === undefined) return [];
  const { readTypedWorkflow } = await import('@daywheel/workflow/typed-workflow');
  return readTypedWorkflow(workflow.text).problems;
}
