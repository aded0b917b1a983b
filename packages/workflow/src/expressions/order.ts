import { dataNameOf, fillExpression, variableNamedBy } from '@daywheel/core/parameters/project-variables';
import { type Config, stringsIn, type Value } from '../config';
import { dataIn } from './data';
import { expressionsIn, variablesOfExpression } from './template';

const NAME = /(?<!\w|(?<!\.\.)\.)[A-Za-z_]\w*/g;

/**
 * Puts each key after those that its expressions name. Merging leaves a key where it was first exported, which
 * may be before the keys that its new value uses. Keys that name each other keep their order.
 */
export function inOrderOfUse(config: Config): Config {
  const pending = new Map(Object.entries(config).map(([key, value]) => [key, namesIn(value)]));
  const ordered: [string, Value][] = [];
  while (pending.size > 0) {
    const key = nextKey(pending);
    pending.delete(key);
    ordered.push([key, config[key] ?? null]);
  }
  return Object.fromEntries(ordered);
}

function nextKey(pending: Map<string, string[]>): string {
  for (const [key, names] of pending) {
    if (names.every((name) => name === key || !pending.has(name))) return key;
  }
  return pending.keys().next().value!;
}

/** The variables that a value's expressions may use. */
export function namesIn(value: Value): string[] {
  const templates = stringsIn(value).filter((text) => dataIn(text) === null);
  return templates.flatMap(expressionsIn).flatMap(namesInExpression);
}

export function namesInExpression(expression: string): string[] {
  if (variableNamedBy(expression)) return [expression];
  return [
    ...(fillExpression(expression, () => '').match(NAME) ?? []),
    ...variablesOfExpression(expression).map(dataNameOf),
  ];
}
