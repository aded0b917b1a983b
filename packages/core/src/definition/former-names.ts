/** A name that a task or a project has had. They are stored oldest first. */
export interface FormerName {
  name: string;
  /** Versions up to this id, of any task, were written under it. It is 0 if only a `renamed_from` has said so. */
  lastVersionId: number;
}

/** Latest first, as `renamed_from` lists them. */
export function oldNamesOf(formerNames: FormerName[] | null | undefined, present?: string): string[] {
  const names = (formerNames ?? []).map(({ name }) => name).toReversed();
  return [...new Set(names)].filter((name) => name !== present);
}
