import { bareKeyword, isMap } from './fields';
import type { TaskDefinition } from './task';

/** What a `.dig` file says of its own task. */
export interface WorkflowFile {
  definition: TaskDefinition;
  /** Otherwise its zone is Digdag's default. */
  hasZone: boolean;
}

/** Reads the workflow that a task names. Refuses one that is not there, and gives null for one with problems. */
export type ReadWorkflow = (name: string) => WorkflowFile | null;

/** The settings that a workflow's task takes from its `.dig` file, unless the task file has them. */
export const FROM_WORKFLOW = ['timezone', 'schedule', 'sla', 'depends_on', 'effective'] as const;

/** A setting that `typed` leaves empty is not taken, which is how a task goes without its workflow's schedule. */
export function withWorkflowFile(
  own: TaskDefinition,
  typed: unknown,
  { definition, hasZone }: WorkflowFile,
  fileZone: string | undefined,
): TaskDefinition {
  const written = new Set(Object.keys(isMap(typed) ? typed : {}).map(bareKeyword));
  const keepsDigdagsZone = definition.schedule && !written.has('schedule') && !fileZone;
  const taken = FROM_WORKFLOW.filter(
    (key) =>
      definition[key] &&
      !written.has(bareKeyword(key)) &&
      (key !== 'timezone' || hasZone || keepsDigdagsZone),
  );
  return {
    ...Object.fromEntries(taken.map((key) => [key, definition[key]])),
    ...own,
    workflow: definition.workflow,
  };
}
