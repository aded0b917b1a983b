import { hash } from 'node:crypto';
import { isMap } from '@daywheel/core/definition/fields';

/** What the main thread needs of a request whose body is too large for it to parse. */
export interface Skimmed {
  /** The body's JSON, with an empty list in place of the bulky one. Empty if it is not a JSON object. */
  rest: string;
  digest: string;
}

export function parseBody(body: Uint8Array): unknown {
  return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
}

export function skim(body: Uint8Array, bulky: string): Skimmed {
  const digest = hash('sha256', body, 'base64url');
  try {
    const parsed = parseBody(body);
    return { rest: isMap(parsed) ? JSON.stringify({ ...parsed, [bulky]: [] }) : '', digest };
  } catch {
    return { rest: '', digest };
  }
}
