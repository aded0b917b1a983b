import { userNameSchema } from '@daywheel/core/api/fields';
import { isMap } from '@daywheel/core/definition/fields';

export type Claims = Record<string, unknown>;

/** A claim's name may hold dots, as an address does, or lead into an object, as `realm_access.roles` does. */
export function claimOf(claims: Claims, name: string): unknown {
  if (Object.hasOwn(claims, name)) return claims[name];
  return name.split('.').reduce<unknown>((within, key) => (isMap(within) ? within[key] : undefined), claims);
}

/** One string is one group, since a name may hold spaces and commas. */
export function groupsOf(claims: Claims, name: string): string[] {
  const listed = [claimOf(claims, name)].flat().filter((group) => typeof group === 'string');
  return [...new Set(listed)].sort();
}

/** Above 200 groups, Entra ID sends a pointer to its own API in place of the list. */
export function hasOverage(claims: Claims, name: string): boolean {
  const pointers = claims['_claim_names'];
  return (isMap(pointers) && name in pointers) || (name === 'groups' && claims.hasgroups !== undefined);
}

/** What to call a new user. It never decides who somebody is. */
export function nameOf(claims: Claims): string {
  const { preferred_username: preferred, email, email_verified: isVerified, sub } = claims;
  const given = [preferred, isVerified === true && email].find((name) => name && typeof name === 'string');
  const name = String(given ?? sub)
    .normalize('NFC')
    .replaceAll(/[^\p{L}\p{N}_.@-]/gu, '_');
  return userNameSchema.safeParse(name).data ?? `_${Array.from(name).slice(0, 99).join('')}`;
}
