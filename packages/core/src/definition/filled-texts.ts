import { Refusal } from '../refusal';
import { type ReadTaskFile, tryToRead } from './fault';
import type { TaskDefinition } from './task';
import { textsOf } from './task-contents';
import { type TaskText, textsIn } from './types/module';

/** Every text of a task that placeholders are filled into. One in a file has that file's text and its path in the project. */
export function filledTexts(definition: TaskDefinition, read?: ReadTaskFile): TaskText[] {
  const { params, env } = definition;
  return [...textsOf(definition), ...((params ?? env) ? textsIn({ params, env }) : [])].flatMap((setting) => {
    if (setting.file === undefined) return setting;
    const file = tryToRead(read, setting.file);
    return !file || file instanceof Refusal ? [] : { ...setting, text: file.text, file: file.path };
  });
}
