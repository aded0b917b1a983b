import type { z } from 'zod';
import type { Role } from '../actor';

/**
 * Who may call a route: anyone, anyone signed in, a site administrator, or whoever holds a role in
 * the project that the path leads to.
 */
export type Access = 'open' | 'signed_in' | 'site_admin' | Role;

export interface Route {
  summary: string;
  access: Access;
  /** Written as plain values: the server reads numbers, booleans and lists out of the query string. */
  query?: z.ZodObject;
  body?: z.ZodType;
  /** A route with neither `response` nor `stream` answers 204. */
  response?: z.ZodType;
  /** The media type of an answer that is not JSON. */
  stream?: string;
  /** Changes nothing although it is not a GET, and so leaves no audit entry. Nor does a `dryRun`. */
  readOnly?: true;
  /** Its work is one change, which is stored with its idempotency key. So a repeat may run the handler again. */
  planned?: true;
  /** Whoever may create a project may name one that is not in the environment yet. */
  createsProject?: true;
  /** Fields of the body that the audit log keeps, beside the path's parameters. Never code or a secret. */
  audited?: string[];
  /** The list in its body that can be very long. The handler may get it in `largeBody`, unparsed. */
  bulky?: string;
  /** In bytes, for a route that does not have the usual limit. */
  bodyLimit?: number;
}

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export type RouteTable = Record<`${Method} /${string}`, Route>;

type ParamNames<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamNames<Tail>
    : Rest
  : never;

/** The parameters in a route's path. Those named `…Id` or `…Number` are whole numbers. */
export type PathParams<Key> = {
  [Name in ParamNames<Key>]: Name extends `${string}${'Id' | 'Number'}` ? number : string;
};

export const API_PREFIX = '/api/v1';

/** The header that makes a change safe to repeat. */
export const IDEMPOTENCY_KEY = 'Idempotency-Key';
export const MAX_REQUEST_KEY_LENGTH = 200;

export function splitRouteKey(key: string): { method: Method; path: string } {
  const [method, path] = key.split(' ') as [Method, string];
  return { method, path };
}

export function isNumberParam(name: string): boolean {
  return /(Id|Number)$/.test(name);
}
