import type { NamedTask } from './task';
import { ownFileOf } from './task-contents';
import { writeTaskFile } from './task-file';

/** One task as a file to push: the text of a typed workflow, or else a task file. */
export function exportedFile({ name, definition }: Pick<NamedTask, 'name' | 'definition'>): {
  name: string;
  text: string;
} {
  const own = ownFileOf(definition);
  if (own?.text !== undefined) return { name: `${name}.${own.extension}`, text: own.text };
  return { name: `${name}.yaml`, text: writeTaskFile([{ name, definition }]) };
}
