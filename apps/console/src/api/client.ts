import { ApiError } from '@daywheel/core/api/client';
import { RepeatingClient } from '@daywheel/core/api/repeating-client';
import { QueryCache, QueryClient } from '@tanstack/react-query';
import { environment } from '../environment';
import { currentLanguage } from '../preferences';

export function apiIn(named: string): RepeatingClient<Response> {
  return new RepeatingClient({
    baseUrl: '',
    environment: named,
    language: currentLanguage,
    transport: (url, request) => fetch(url, request),
  });
}

export const api = apiIn(environment);

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The server may well be on this machine, so the browser's idea of being offline does not count.
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
  queryCache: new QueryCache({
    onError(error) {
      // The session has expired. Reading the current user again shows the sign-in form without leaving the page.
      if (hasStatus(error, 401)) void queryClient.invalidateQueries({ queryKey: ['GET /session'] });
    },
  }),
});
