import { type Entry, isSameEntry, type Manifest, NO_FILES } from './bundles';

/** A side is absent if the file is. */
export interface FileChange {
  path: string;
  before?: Entry;
  after?: Entry;
}

/** A file that only `before` has, and that is still in the `folder`, is compared with that. */
export function changesBetween(before: Manifest, after: Manifest, folder = NO_FILES): FileChange[] {
  const changes: FileChange[] = [];
  for (const [path, entry] of before) {
    const next = after.get(path) ?? folder.get(path);
    if (!isSameEntry(entry, next)) changes.push({ path, before: entry, after: next });
  }
  for (const [path, entry] of after) if (!before.has(path)) changes.push({ path, after: entry });
  return changes;
}

export const keyOfSide = (path: string, entry: Entry | undefined): string =>
  `${path}\0${entry?.hash}${entry?.executable}`;

export const keyOfChange = ({ path, before, after }: FileChange): string =>
  keyOfSide(keyOfSide(path, before), after);

/** Each once, by path. */
export function inOrder(changes: FileChange[]): FileChange[] {
  const byKey = new Map(changes.map((change) => [keyOfChange(change), change]));
  return [...byKey.keys()].sort().map((key) => byKey.get(key)!);
}
