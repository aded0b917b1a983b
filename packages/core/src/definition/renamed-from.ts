// `renamed_from` says which task an entry is. It is no part of a version, so adding or removing it changes nothing else.
import { bareKeyword, isMap, list, name, settings } from './fields';

const MOST_OLD_NAMES = 50;

export const renamedFromSchema = settings({
  renamed_from: list(name, MOST_OLD_NAMES)
    .optional()
    .describe('Its old name, or several with the latest first. It keeps its history, and what depends on it'),
});

/** A task as it is typed, parted into its `renamed_from` and its definition. */
export function splitRenamedFrom(typed: unknown): { line?: object; rest: unknown } {
  const isLine = (key: string): boolean => /^ren/i.test(key) && bareKeyword(key) === 'renamedfrom';
  const key = isMap(typed) ? Object.keys(typed).find(isLine) : undefined;
  if (key === undefined) return { rest: typed };
  const { [key]: value, ...rest } = typed as Record<string, unknown>;
  return { line: { [key]: value }, rest };
}
