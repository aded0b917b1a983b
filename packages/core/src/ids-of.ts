export function idsOf<Id>(items: readonly { id: Id }[]): Id[] {
  return items.map(({ id }) => id);
}
