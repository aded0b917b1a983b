import { isMap } from '@daywheel/core/definition/fields';

/** Where a setting is in a definition, such as `['depends_on', 0, 'offset']`. */
export type Path = (string | number)[];

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);
}

/** A copy with one setting changed and every other kept. Undefined removes it, and any map that this empties. */
export function withValue(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue(valueAt(root, [key]), rest, value);
  if (Array.isArray(root)) return root.with(Number(key), child);
  const entries = Object.entries({ ...(isMap(root) && root), [key]: child });
  const kept = entries.filter(([, entry]) => entry !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => path[index] === key);
}
