import { once } from 'es-toolkit/function/once';
import { type Message, msg, sentences } from '../messages/message';
import { readingOf } from '../parameters/mistakes/reading';
import { placeholdersIn } from '../parameters/placeholders';
import { taskNamedIn, valuesNamedIn } from '../parameters/value-sources';
import { suggestion } from '../suggestion';
import type { Fault, ReadTaskFile } from './fault';
import { filledTexts } from './filled-texts';
import { hasAuto } from './tables/auto';
import type { TaskDefinition } from './task';
import type { TaskText } from './types/module';

/** The names of its upstreams, unless some are known only to the server, as the writer of an output is. */
function writtenUpstreams({ depends_on = [] }: TaskDefinition): string[] | undefined {
  const names = depends_on.flatMap(({ task }) => task ?? []);
  return names.length === depends_on.length ? names : undefined;
}

/** Whether the server could find more wrong with its values than a reader of the file, who does not know the project. */
export function mayNeedResolving(definition: TaskDefinition): boolean {
  // What is inferred may not have a publish refused.
  if (hasAuto(definition)) return false;
  return !writtenUpstreams(definition) || /\bup\b|"file":/.test(JSON.stringify(definition));
}

/** What the server knows: the task's project, and its upstreams as project/name. */
interface Resolved {
  project: string;
  paths(): string[];
  /** Those by which they were known before a rename. */
  oldPaths(): string[];
}

function notAbove(task: string, upstreams: string[]): Message {
  return sentences(
    msg('value_task_not_above', { task }),
    suggestion(task, upstreams) ?? msg('add_to_depends_on'),
  );
}

/** Refuses a value from a task that is not above, or by a name that several upstreams have. A name among `renamed` is left to the server. */
export function valueFaults(
  definition: TaskDefinition,
  read?: ReadTaskFile,
  resolved?: Resolved,
  renamed?: ReadonlySet<string>,
): Fault[] {
  const named = resolved ? undefined : writtenUpstreams(definition);
  if (!named && !resolved) return [];
  const own = resolved && `${resolved.project}/`;
  const asWritten = (path: string): string => (path.startsWith(own!) ? path.slice(own!.length) : path);
  const upstreams = once(() => named ?? resolved!.paths().map(asWritten));
  const anyNames = once(() => upstreams().concat(resolved?.oldPaths().map(asWritten) ?? []));
  const isAbove = (task: string): boolean =>
    (upstreams().length > 0 && task.split('/').some((part) => renamed?.has(part))) ||
    anyNames().some(
      (name) =>
        name === task ||
        name.endsWith(`/${task}`) ||
        (!name.includes('/') && (own ? task === own + name : task.endsWith(`/${name}`))),
    );
  const ambiguityOf = (task: string): Message | undefined => {
    const paths = [...new Set(upstreams().filter((name) => name.endsWith(`/${task}`)))];
    if (paths.length < 2 || upstreams().includes(task)) return undefined;
    return msg('value_task_ambiguous', { task, example: paths[0]! });
  };

  const inText = ({ path, language, text = '', file }: TaskText): Fault[] => {
    if (!text.includes('up.')) return [];
    const reading = readingOf(text, language);
    return placeholdersIn(text).flatMap(({ value = '', index, written }) => {
      if (!value.startsWith('up.') || reading.isComment(index)) return [];
      const rest = value.slice('up.'.length);
      const task = taskNamedIn(rest, isAbove);
      const message = task
        ? ambiguityOf(task)
        : isAbove(rest) || !rest.includes('.')
          ? msg('value_needs_name', { written, task: rest })
          : notAbove(rest.slice(0, rest.lastIndexOf('.')), upstreams());
      return message ? { path, message, file, upTo: text.slice(0, index + 1) } : [];
    });
  };
  const { when = '' } = definition;
  const inWhen = valuesNamedIn(when).flatMap(({ index, keys: [root, task = ''] }): Fault[] => {
    if (root !== 'up') return [];
    const fault = (message?: Message): Fault[] =>
      message ? [{ path: ['when'], message, upTo: when.slice(0, index + 1) }] : [];
    if (isAbove(task)) return fault(ambiguityOf(task));
    const longer = upstreams().find(
      (name) => name.startsWith(task) && /[./-]/.test(name.charAt(task.length)),
    );
    return fault(longer ? msg('when_name_in_brackets', { task: longer }) : notAbove(task, upstreams()));
  });
  return [...filledTexts(definition, read).flatMap(inText), ...inWhen];
}
