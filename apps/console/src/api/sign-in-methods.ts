import type { ResponseOf } from '@daywheel/core/api/client';
import { useApiQuery } from './hooks';

/** Undefined while it loads. The server tells of a failure only once, so this is not read again while it is shown. */
export function useSignInMethods(): ResponseOf<'GET /sign-in'> | undefined {
  const { data, isError } = useApiQuery('GET /sign-in', {}, { live: false, once: true });
  return data ?? (isError ? { provider: null, passwords: true, failure: null } : undefined);
}

/** The page on screen, for the identity provider to send the browser back to. */
export function currentPage(): string {
  return location.pathname + location.search + location.hash;
}
