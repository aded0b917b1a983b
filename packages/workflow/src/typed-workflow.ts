import type { TaskDefinition } from '@daywheel/core/definition/task';
import { readWorkflow, type WorkflowReading } from './reading/read-workflow';

/** The name that a workflow written in the console goes by, in messages and in its own runs. */
export const TYPED_FILE = 'workflow.dig';

/** A workflow written in the console has no other files to include or call. */
export function readTypedWorkflow(text: string): WorkflowReading {
  return readWorkflow(TYPED_FILE, (path) => (path === TYPED_FILE ? text : undefined), { text });
}

/**
 * Takes zone, schedule, SLA and dependencies from a typed workflow's text, and keeps the other settings.
 * A text with an error changes none, so that it can be saved as a draft.
 */
export function withWorkflowSettings(definition: TaskDefinition): TaskDefinition {
  const text = definition.workflow?.text;
  if (text === undefined) return definition;
  const { definition: read } = readTypedWorkflow(text);
  if (!read) return definition;
  const { schedule: _schedule, sla: _sla, depends_on: _dependsOn, ...others } = definition;
  return { ...others, ...read, effective: definition.effective ?? read.effective };
}
