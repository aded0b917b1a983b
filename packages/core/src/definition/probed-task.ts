import { omit } from 'es-toolkit/object/omit';
import type { TaskDefinition } from './task';
import { TASK_TYPES } from './types/table';

/** The task's `params`, unless the path that it waits for names none of them. */
function paramsOfPath({ wait_for: wait, params }: TaskDefinition): TaskDefinition['params'] {
  return Object.keys(params ?? {}).some((name) => wait?.file?.includes(`\${${name}}`)) ? params : undefined;
}

/** Whether the path that it waits for could hold a variable whose name has this pattern. */
export function pathMayName(definition: TaskDefinition, pattern: RegExp): boolean {
  return [definition.wait_for?.file ?? '', ...Object.values(paramsOfPath(definition) ?? {})].some((text) =>
    pattern.test(text),
  );
}

/**
 * A task as its probe sees it: without its code. A worker fetches the files, values and calendar that a definition
 * names, and thousands of probes for a file must not each do that for nothing. A `when` may read any parameter,
 * and the calendar.
 */
export function asProbed(definition: TaskDefinition, judgesWhen: boolean): TaskDefinition {
  const { wait_for: wait, owner, params, schedule, connections } = definition;
  const when = judgesWhen ? definition.when : undefined;
  if (wait?.file === undefined) return { ...omit(definition, TASK_TYPES), virtual: true, when };
  if (when !== undefined)
    return { virtual: true, wait_for: wait, owner, connections, params, schedule, when };
  return {
    virtual: true,
    wait_for: wait,
    owner,
    connections,
    params: paramsOfPath(definition),
    schedule: pathMayName(definition, /(last|next)_session_/) ? schedule : undefined,
  };
}
