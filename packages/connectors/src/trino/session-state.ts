import type { IncomingHttpHeaders } from 'node:http';
import type { Connection } from '@daywheel/core/api/credentials';
import type { RequestHeaders } from '../http/open-request';

/** Without this in a request, Trino takes the client to know no transactions, and refuses to start one. */
const NO_TRANSACTION = 'NONE';

/** Each header that carries a value, with those in which the server sets and clears it. */
const VALUES: [string, string, string?][] = [
  ['catalog', 'set-catalog'],
  ['schema', 'set-schema'],
  ['path', 'set-path'],
  ['transaction-id', 'started-transaction-id', 'clear-transaction-id'],
];
/** The same for lists of `name=value`. The values come encoded, and go back as they came. */
const LISTS: [string, string, string?][] = [
  ['session', 'set-session', 'clear-session'],
  ['role', 'set-role'],
  ['prepared-statement', 'added-prepare', 'deallocated-prepare'],
];

/** Trino keeps no session. What `USE`, `SET SESSION` and the like change comes back in headers, for the client to repeat. */
export class SessionState {
  private readonly values: Record<string, string | undefined>;
  private readonly lists = Object.fromEntries(LISTS.map(([name]) => [name, new Map<string, string>()]));

  constructor(private readonly connection: Connection<'trino'>) {
    const { user, catalog, schema } = connection;
    this.values = { user, catalog, schema };
  }

  get isInTransaction(): boolean {
    return this.values['transaction-id'] !== undefined;
  }

  headers(): RequestHeaders {
    const headers: RequestHeaders = { 'x-trino-transaction-id': NO_TRANSACTION };
    for (const [name, value] of Object.entries(this.values)) if (value) headers[`x-trino-${name}`] = value;
    for (const [name, list] of Object.entries(this.lists))
      if (list.size > 0) headers[`x-trino-${name}`] = [...list.values()];
    return headers;
  }

  update(answer: IncomingHttpHeaders): void {
    const given = (name?: string): string[] => (name ? [answer[`x-trino-${name}`] ?? []].flat() : []);
    // A proxy may join repeated headers with commas.
    const entries = (name?: string): string[] => given(name).flatMap((value) => value.split(/\s*,\s*/));
    for (const [name, set, clear] of VALUES) {
      for (const value of given(set)) this.values[name] = value;
      if (given(clear).length > 0) this.values[name] = undefined;
    }
    for (const user of given('set-authorization-user')) this.actAs(user, this.connection.user);
    if (given('reset-authorization-user').length > 0) this.actAs(this.connection.user);
    for (const [name, set, clear] of LISTS) {
      for (const entry of entries(set)) this.lists[name]!.set(entry.split('=')[0]!, entry);
      for (const key of entries(clear)) this.lists[name]!.delete(key);
    }
  }

  /** One user's roles are not another's. */
  private actAs(user: string, original?: string): void {
    Object.assign(this.values, { user, 'original-user': original });
    this.lists.role!.clear();
  }
}
