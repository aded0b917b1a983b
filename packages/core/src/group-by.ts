type Group<Item> = [Item, ...Item[]];
type Key = string | number | null | undefined;

/** Groups in the order of their first items. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Group<Item>[] {
  return [...groupsByKey(items, keyOf).values()];
}

/** `Map.groupBy`, which Node 20 lacks. es-toolkit groups into an object, which is slow with thousands of keys. */
export function groupsByKey<OwnKey extends Key, Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => OwnKey,
): Map<OwnKey, Group<Item>> {
  const groups = new Map<OwnKey, Group<Item>>();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return groups;
}

/** For an index that grows while other work goes on, or that lists an item under several keys. */
export function addToGroup<OwnKey, Item>(groups: Map<OwnKey, Item[]>, key: OwnKey, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
