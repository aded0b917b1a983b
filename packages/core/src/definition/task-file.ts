import { constructFromEvents, dump, parseEvents, type Schema, YAMLException } from 'js-yaml';
import { z } from 'zod';
import { MAX_PROBLEMS, MAX_TASK_FILE_LENGTH } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import type { Problem } from '../refusal';
import { type Fault, problemOfFault, type ReadTaskFile } from './fault';
import { bareKeyword, isMap, settings } from './fields';
import { problemOf } from './problems';
import { publishingFaults } from './publishable';
import { isTaskDocument, resemblesTaskFile } from './recognition';
import { type NamedTask, taskDefinitionSchema, taskNameSchema, taskType, zoneSchema } from './task';
import { piecesOf } from './task-file-pieces';
import { moduleOf } from './types/table';
import { describeYamlFault } from './yaml-fault';
import { lineCounter, type Outline, outlineAt, outlineOf, positionIn } from './yaml-outline';
import { AS_JSON, AS_TYPED, FOR_WRITING } from './yaml-schemas';

export interface TaskFile {
  tasks: NamedTask[];
  problems: Problem[];
}

const headSchema = settings({
  timezone: zoneSchema.optional(),
  tasks: z.custom<Record<string, unknown>>(isMap, serializeMessage(msg('tasks_not_map'))).optional(),
});

/** Null for a file that is not a task file, such as another tool's YAML. `read` gives the files beside it. */
export function readTaskFile(path: string, text: string, read?: ReadTaskFile): TaskFile | null {
  if (!/\.ya?ml$/i.test(path)) return null;
  const source = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const refuse = (problem: Problem): TaskFile | null =>
    resemblesTaskFile(source) ? { tasks: [], problems: [{ file: path, ...problem }] } : null;
  if (source.length > MAX_TASK_FILE_LENGTH) {
    return refuse({
      message: msg('task_file_too_long', { limit: MAX_TASK_FILE_LENGTH }),
    });
  }
  try {
    return readInPieces(path, source, read) ?? readDocuments(path, source, read);
  } catch (error) {
    if (error instanceof YAMLException) return refuse(syntaxProblem(error, source));
    throw error;
  }
}

function syntaxProblem({ reason, mark }: YAMLException, source: string): Problem {
  const line = (mark?.line ?? 0) + 1;
  return { line, message: describeYamlFault(reason, source, line) };
}

/** Gives nothing where the whole file might read otherwise, as with an alias of another piece's anchor. */
function readInPieces(path: string, source: string, read?: ReadTaskFile): TaskFile | undefined {
  const tasks = new Map<string, NamedTask>();
  const problems: Problem[] = [];
  try {
    for (const { text, ...place } of piecesOf(source)) {
      const piece = readDocuments(path, text, read, place);
      if (!piece || piece.problems.some(({ task }) => task === undefined)) return undefined;
      for (const task of piece.tasks) {
        if (tasks.has(task.name)) return undefined;
        tasks.set(task.name, task);
      }
      if (problems.push(...piece.problems) >= MAX_PROBLEMS) break;
    }
  } catch (error) {
    if (error instanceof YAMLException) return undefined;
    throw error;
  }
  if (tasks.size + problems.length === 0) return undefined;
  return { tasks: [...tasks.values()], problems: problems.slice(0, MAX_PROBLEMS) };
}

/** A piece has its `share` of what the file's aliases may expand to. */
function readDocuments(
  path: string,
  source: string,
  read?: ReadTaskFile,
  { linesSkipped, share } = { linesSkipped: 0, share: 1 },
): TaskFile | null {
  const events = parseEvents(source, {});
  const outlines = outlineOf(events, source, share * MAX_TASK_FILE_LENGTH);
  const construct = (schema: Schema): unknown[] =>
    constructFromEvents(events, { source, schema, maxTotalMergeKeys: -1 });
  const documents = construct(AS_TYPED);
  if (!documents.some(isTaskDocument)) return null;

  const file: TaskFile = { tasks: [], problems: [] };
  const ownLineAt = lineCounter(source);
  const lineAt = (position: number): number => ownLineAt(position) + linesSkipped;
  let asJson: unknown[] | undefined;
  outlines.forEach((outline, index) => {
    const document = documents[index];
    if (document === null) return;
    const jsonAt = (keys: string[]): unknown => valueAt((asJson ??= construct(AS_JSON))[index], keys);
    readDocument(document, { path, source, outline, lineAt, jsonAt, read }, file);
  });
  return { tasks: file.tasks, problems: file.problems.slice(0, MAX_PROBLEMS) };
}

interface Place {
  path: string;
  source: string;
  read?: ReadTaskFile;
  outline: Outline;
  lineAt: (position: number) => number;
  /** A value with YAML's own types, for the one setting in which 1 and "1" differ. */
  jsonAt: (keys: string[]) => unknown;
}

function valueAt(value: unknown, keys: string[]): unknown {
  return keys.reduce((map, key) => {
    if (!isMap(map)) return undefined;
    return map[key] ?? Object.entries(map).find(([typed]) => bareKeyword(typed) === bareKeyword(key))?.[1];
  }, value);
}

function located(problem: Problem, { path, outline, lineAt }: Place): Problem {
  return { file: path, line: lineAt(outlineAt(outline, problem.path ?? []).position), ...problem };
}

function locatedFault(fault: Fault, { path, source, outline, lineAt }: Place): Problem {
  const position = positionIn(outlineAt(outline, fault.path), source, fault.file ? '' : (fault.upTo ?? ''));
  return { file: path, line: lineAt(position), ...problemOfFault(fault) };
}

function readDocument(document: unknown, place: Place, file: TaskFile): void {
  const { data: head, error } = headSchema.safeParse(withoutSharedParts(document, place.outline));
  file.problems.push(...(error?.issues ?? []).map((issue) => located(problemOf(issue), place)));
  const tasksOutline = outlineAt(place.outline, ['tasks']);
  for (const [name, typed] of Object.entries(head?.tasks ?? {})) {
    if (file.problems.length >= MAX_PROBLEMS) return;
    const taskPlace = { ...place, outline: outlineAt(tasksOutline, [name]) };
    const task = readTask(name, typed, taskPlace);
    if (Array.isArray(task)) {
      file.problems.push(...task.map((problem) => located({ task: name, ...problem }, taskPlace)));
    } else {
      if (head?.timezone) task.definition.timezone ??= head.timezone;
      file.tasks.push(task);
      for (const fault of publishingFaults(task.definition, place.read))
        file.problems.push({ task: task.name, ...locatedFault(fault, taskPlace) });
    }
  }
}

function readTask(typedName: string, typed: unknown, place: Place): NamedTask | Problem[] {
  const name = taskNameSchema.safeParse(typedName);
  const { data: definition, error } = taskDefinitionSchema.safeParse(typed ?? {});
  if (!name.success || !definition)
    return [...(name.error?.issues ?? []), ...(error?.issues ?? [])].map(problemOf);
  const type = taskType(definition);
  const { ownFile, jsonSetting } = moduleOf(type);
  if (ownFile) return [{ path: [type], message: ownFile.refusalInTaskFile }];
  const keepTypes = (map: unknown, path: string[], key?: string): void => {
    if (key && isMap(map) && typeof map[key] === 'object')
      map[key] = place.jsonAt(['tasks', typedName, ...path, key]) ?? map[key];
  };
  keepTypes(definition[type], [type], jsonSetting);
  keepTypes(definition.wait_for?.http, ['wait_for', 'http'], moduleOf('http').jsonSetting);
  return { name: name.data, definition, source: place.path, line: place.lineAt(place.outline.position) };
}

/** Top-level entries that only hold something for aliases to use, or for an editor. */
function withoutSharedParts(document: unknown, outline: Outline): unknown {
  if (!isMap(document)) return document;
  const isShared = (key: string): boolean =>
    /^(x-|\$schema$)/.test(key) ||
    (!/^(tasks|timezone)$/i.test(key) && !!outline.children?.get(key)?.hasAnchor);
  return Object.fromEntries(Object.entries(document).filter(([key]) => !isShared(key)));
}

/** Reading the result gives the same tasks. */
export function writeTaskFile(tasks: Pick<NamedTask, 'name' | 'definition'>[]): string {
  // Parsing puts the settings in their usual order, which a database does not keep.
  const entries = tasks.map(({ name, definition }) => [
    name,
    taskDefinitionSchema.safeParse(definition).data ?? definition,
  ]);
  return dump(
    { tasks: Object.fromEntries(entries) as unknown },
    { schema: FOR_WRITING, lineWidth: -1, noRefs: true, skipInvalid: true },
  );
}
