/** Each role includes those before it. */
export const ROLES = ['viewer', 'operator', 'developer', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** Whoever asks for a change. The name goes into the history. */
export interface Actor {
  name: string;
  has(role: Role, projectId: number): boolean;
}

export function includesRole(held: Role | undefined, needed: Role): boolean {
  return held !== undefined && ROLES.indexOf(held) >= ROLES.indexOf(needed);
}
