import { suggestion } from '../suggestion';
import { bareKeyword, isMap } from './fields';
import { moduleOf, TASK_TYPES } from './types/table';

// Which YAML is ours. Other tools have a top-level `tasks` too, and a task file with a slip must not be passed over.

const OUR_TOP_LEVEL = /^(tasks|timezone|\$schema|x-.*)$/i;

function hasSchedule(task: unknown): boolean {
  return isMap(task) && Object.keys(task).some((key) => bareKeyword(key) === 'schedule');
}

function hasType(task: unknown): boolean {
  return (
    isMap(task) &&
    Object.entries(task).some(([key, value]) => {
      const bare = bareKeyword(key);
      const type = TASK_TYPES.find((each) => bareKeyword(each) === bare);
      return type && (moduleOf(type).marksTaskFile?.inValue(value) ?? true);
    })
  );
}

function holdsOurTasks(tasks: unknown): boolean {
  const entries: unknown[] = isMap(tasks) || Array.isArray(tasks) ? Object.values(tasks) : [];
  return entries.some((task) => hasSchedule(task) || hasType(task));
}

export function isTaskDocument(document: unknown): document is Record<string, unknown> {
  if (!isMap(document)) return false;
  const keys = Object.keys(document);
  const tasksKey =
    keys.find((key) => bareKeyword(key) === 'tasks') ?? keys.find((key) => suggestion(key, ['tasks']));
  if (tasksKey === undefined) return Object.values(document).some(isScheduledTask);
  const tasks = document[tasksKey];
  const isOnlyOurs = keys.every((key) => OUR_TOP_LEVEL.test(key));
  if (Array.isArray(tasks)) return isOnlyOurs && holdsOurTasks(tasks);
  return isOnlyOurs || holdsOurTasks(tasks) || (tasks === null && holdsOurTasks(document));
}

function isScheduledTask(task: unknown): boolean {
  return hasSchedule(task) && hasType(task);
}

/** For a file that is not valid YAML, or is too large to read. */
export function resemblesTaskFile(text: string): boolean {
  const has = (setting: string): boolean => new RegExp(String.raw`[\s{,]${setting}>? *[:：]`, 'i').test(text);
  return (
    /^["']?tasks["']? *[:：]/im.test(text) &&
    (has('schedule') ||
      TASK_TYPES.some((type) => has(type) && (moduleOf(type).marksTaskFile?.inText.test(text) ?? true)))
  );
}
