import type { NamedTask } from './task';
import { writeTaskFile } from './task-file';

/** One task as a file to push: the text of a typed workflow, or else a task file. */
export function exportedFile({ name, definition }: Pick<NamedTask, 'name' | 'definition'>): {
  name: string;
  text: string;
} {
  const dig = definition.workflow?.text;
  if (dig !== undefined) return { name: `${name}.dig`, text: dig };
  return { name: `${name}.yaml`, text: writeTaskFile([{ name, definition }]) };
}
