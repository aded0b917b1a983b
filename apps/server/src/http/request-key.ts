import { hash } from 'node:crypto';
import { qualifiedName } from '@daywheel/core/environment';
import type { Caller } from '../auth/caller';

/** How an idempotency key is stored. Each user has their own keys in each environment, and the key itself is not kept. */
export function storedKey({ accountId, environment }: Caller, key: string): string {
  return `${qualifiedName({ name: String(accountId), environment })}/${hash('sha256', key, 'base64url')}`;
}
