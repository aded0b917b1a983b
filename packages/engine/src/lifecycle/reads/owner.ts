/** Who owns a task whose definition names `written`: the successor of a user who has left, or else that name. */
export const ownerFor = (written: string): string =>
  `coalesce((SELECT successor FROM account WHERE lower(account.name) = lower(${written})), ${written})`;
