import { type Fault, lineOf, problemOfFault } from '@daywheel/core/definition/fault';
import { publishingFaults } from '@daywheel/core/definition/publishable';
import { type TaskDefinition, taskType } from '@daywheel/core/definition/task';
import { moduleOf } from '@daywheel/core/definition/types/table';
import { about, msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import { taskFileReader } from '@daywheel/workflow/paths';
import type { Queryable } from '../../database/connection';
import { renamedNames } from '../../lifecycle/reads/former-names';
import { Snapshot } from '../../runtime/changes/snapshot';
import type { Bundle } from './bundles';
import { filesOfDraft } from './draft-files';

/** A task with a draft, and what its published version has, if it has one. */
export interface DraftedTask {
  id: number;
  draft: TaskDefinition;
  published: TaskDefinition | null;
  source: string | null;
  bundleHash: string | null;
}

/** What `validate` would say of a draft, and the files that it would run with. */
export async function checkDraft(
  db: Queryable,
  { id, draft, published, source, bundleHash }: DraftedTask,
  environment: string,
): Promise<{ problems: Problem[]; bundle: Bundle | null }> {
  const task = { taskId: id, definition: published ?? draft, source, bundleHash };
  const { bundle, files } = await filesOfDraft(new Snapshot(db, 0), task, draft);
  const renamed = draft.depends_on && (await renamedNames(db, environment));
  const faults = publishingFaults(draft, taskFileReader(files, source), renamed).map((fault) =>
    withLine(fault, draft),
  );
  return { problems: [...(await workflowProblems(draft)), ...faults.map(problemOfFault)], bundle };
}

export async function draftProblems(
  db: Queryable,
  task: DraftedTask,
  environment: string,
): Promise<Problem[]> {
  return (await checkDraft(db, task, environment)).problems;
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
