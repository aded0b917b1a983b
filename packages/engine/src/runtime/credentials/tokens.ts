import { hash, randomBytes } from 'node:crypto';

export function randomToken(prefix: string): string {
  return `${prefix}_${randomBytes(32).toString('base64url')}`;
}

/** What is stored of a token. Tokens are random and long, so a fast hash is enough. */
export function digestOf(token: string): string {
  return hash('sha256', token);
}
