import { consolePrefix, PROD } from '@daywheel/core/environment';

// A page keeps to the environment in its address. Going to another loads the page afresh, so nothing that was read,
// cached or typed in one can show in the other.

const [prefix = '', named = PROD] = /^\/env\/([^/]+)/.exec(location.pathname) ?? [];

export const environment = named;

/** What the router puts before every path. */
export const basename = prefix || '/';

/** The present address, as the router sees it. */
export function pagePath(): string {
  return location.pathname.slice(prefix.length);
}

export function addressIn(other: string, path: string): string {
  return consolePrefix(other) + path;
}
