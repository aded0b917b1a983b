/** Each role includes those before it. */
export const ROLES = ['viewer', 'operator', 'developer', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** A service account is never `admin`, which could make accounts and tokens. */
export const SERVICE_ROLES = ['viewer', 'operator', 'developer'] as const;

/** Whoever asks for a change. The name goes into the history. */
export interface Actor {
  name: string;
  /** Where the names in their request are looked up. They have no role outside it. */
  environment: string;
  /** Of a service account: the user who made the token that it uses. */
  onBehalfOf?: string;
  has(role: Role, projectId: number): boolean;
  /** The request in which they ask, if they do so through the API. */
  request?: {
    /** From its idempotency key. A change is found again by this. */
    key?: string;
    /** An earlier request had the same key, and may have got as far as its decision. */
    isRepeat?: boolean;
    /** Aborted when the client has gone, which ends a preview. */
    signal?: { readonly aborted: boolean };
  };
}

export function includesRole(held: Role | undefined, needed: Role): boolean {
  return held !== undefined && ROLES.indexOf(held) >= ROLES.indexOf(needed);
}
