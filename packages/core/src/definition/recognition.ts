import { didYouMean } from '../suggestion';
import { bareKeyword, isMap } from './fields';

// Which YAML is ours. Other tools have a top-level `tasks` too, and a task file with a slip must not be passed over.

const OUR_SETTINGS = new Set(['shell', 'python', 'sql', 'http', 'virtual', 'schedule']);
const OUR_TOP_LEVEL = /^(tasks|timezone|\$schema|x-.*)$/i;

function hasSetting(task: unknown, isWanted: (key: string) => boolean): boolean {
  return isMap(task) && Object.keys(task).some((key) => isWanted(bareKeyword(key)));
}

function holdsOurTasks(tasks: unknown): boolean {
  const entries: unknown[] = isMap(tasks) || Array.isArray(tasks) ? Object.values(tasks) : [];
  return entries.some((task) => hasSetting(task, (key) => OUR_SETTINGS.has(key)));
}

export function isTaskDocument(document: unknown): document is Record<string, unknown> {
  if (!isMap(document)) return false;
  const keys = Object.keys(document);
  const tasksKey =
    keys.find((key) => bareKeyword(key) === 'tasks') ?? keys.find((key) => didYouMean(key, ['tasks']));
  if (tasksKey === undefined) return Object.values(document).some(isScheduledTask);
  const tasks = document[tasksKey];
  const isOnlyOurs = keys.every((key) => OUR_TOP_LEVEL.test(key));
  if (Array.isArray(tasks)) return isOnlyOurs && holdsOurTasks(tasks);
  return isOnlyOurs || holdsOurTasks(tasks) || (tasks === null && holdsOurTasks(document));
}

function isScheduledTask(task: unknown): boolean {
  return (
    hasSetting(task, (key) => key === 'schedule') &&
    hasSetting(task, (key) => key !== 'schedule' && OUR_SETTINGS.has(key))
  );
}

/** For a file that is not valid YAML, or is too large to read. */
export function resemblesTaskFile(text: string): boolean {
  return (
    /^["']?tasks["']? *[:：]/im.test(text) &&
    /[\s{,](shell|python|sql|http|virtual|schedule)>? *[:：]/i.test(text)
  );
}
