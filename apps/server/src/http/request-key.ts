import { hash } from 'node:crypto';

/** How an idempotency key is stored. Each user has their own keys, and the key itself is not kept. */
export function storedKey(accountId: number, key: string): string {
  return `${accountId}/${hash('sha256', key, 'base64url')}`;
}
