import { type Message, msg, sentences } from '../messages/message';
import { readingOf } from '../parameters/mistakes/reading';
import { placeholdersIn } from '../parameters/placeholders';
import { taskNamedIn, valuesNamedIn } from '../parameters/value-sources';
import { suggestion } from '../suggestion';
import type { Fault, ReadTaskFile } from './fault';
import { filledTexts } from './filled-texts';
import type { TaskDefinition } from './task';
import type { TaskText } from './types/module';

/** The names of its upstreams, unless some are known only to the server, as the writer of an output is. */
export function writtenUpstreams({ depends_on = [] }: TaskDefinition): string[] | undefined {
  const names = depends_on.flatMap(({ task }) => task ?? []);
  return names.length === depends_on.length ? names : undefined;
}

function notAbove(task: string, upstreams: string[]): Message {
  return sentences(
    msg('value_task_not_above', { task }),
    suggestion(task, upstreams) ?? msg('add_to_depends_on'),
  );
}

/** Refuses a value from a task that is not above. `resolved` gives the upstreams as project/name, where they are known. */
export function valueFaults(
  definition: TaskDefinition,
  read?: ReadTaskFile,
  resolved?: () => string[],
): Fault[] {
  const named = resolved ? undefined : writtenUpstreams(definition);
  if (!named && !resolved) return [];
  const upstreams = (): string[] => named ?? resolved!();
  const isAbove = (task: string): boolean =>
    upstreams().some(
      (name) =>
        name === task || name.endsWith(`/${task}`) || (!name.includes('/') && task.endsWith(`/${name}`)),
    );

  const inText = ({ path, language, text = '', file }: TaskText): Fault[] => {
    if (!text.includes('up.')) return [];
    const reading = readingOf(text, language);
    return placeholdersIn(text).flatMap(({ value = '', index, written }) => {
      if (!value.startsWith('up.') || reading.isComment(index)) return [];
      const rest = value.slice('up.'.length);
      if (taskNamedIn(rest, isAbove)) return [];
      const message =
        isAbove(rest) || !rest.includes('.')
          ? msg('value_needs_name', { written, task: rest })
          : notAbove(rest.slice(0, rest.lastIndexOf('.')), upstreams());
      return { path, message, file, upTo: text.slice(0, index + 1) };
    });
  };
  const { when = '' } = definition;
  const inWhen = valuesNamedIn(when).flatMap(({ index, keys: [root, task = ''] }): Fault[] => {
    if (root !== 'up' || isAbove(task)) return [];
    const longer = upstreams().find(
      (name) => name.startsWith(task) && /[./-]/.test(name.charAt(task.length)),
    );
    const message = longer ? msg('when_name_in_brackets', { task: longer }) : notAbove(task, upstreams());
    return [{ path: ['when'], message, upTo: when.slice(0, index + 1) }];
  });
  return [...filledTexts(definition, read).flatMap(inText), ...inWhen];
}
