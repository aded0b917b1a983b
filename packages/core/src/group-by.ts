import { groupBy as groupInObject } from 'es-toolkit/array/groupBy';

type Group<Item> = [Item, ...Item[]];
type Key = string | number | null | undefined;

/** Groups in the order of their first items. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Group<Item>[] {
  // The library groups into an object. Without the prefix it would sort keys that are numbers, and lose `__proto__`.
  return Object.values(groupInObject([...items], (item) => `:${keyOf(item)}`)) as Group<Item>[];
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupsByKey<OwnKey extends Key, Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => OwnKey,
): Map<OwnKey, Group<Item>> {
  return new Map(groupBy(items, keyOf).map((group) => [keyOf(group[0]), group]));
}

/** For an index that grows while other work goes on, or that lists an item under several keys. */
export function addToGroup<OwnKey, Item>(groups: Map<OwnKey, Item[]>, key: OwnKey, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
