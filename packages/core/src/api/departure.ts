import { qualifiedName } from '../environment';
import type { Departure } from './people';

/** The projects in which the successor would need a role, and has none. */
export function closedToSuccessor({ owned, authored }: Departure): string[] {
  const needed = [
    ...owned.map((row) => ({ ...row, name: row.project })),
    ...authored.map((row) => ({ ...row, name: row.reads })),
  ];
  return [...new Set(needed.filter(({ successorHasRole }) => !successorHasRole).map(qualifiedName))];
}
