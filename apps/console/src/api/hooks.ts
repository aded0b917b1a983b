import type { InputOf, ResponseOf } from '@daywheel/core/api/client';
import type { RouteKey } from '@daywheel/core/api/routes';
import {
  keepPreviousData,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { App } from 'antd';
import { useDescribeError } from './errors';
import { api, queryClient } from './client';

export const call = api.call.bind(api) as <K extends RouteKey>(
  key: K,
  input: InputOf<K>,
) => Promise<ResponseOf<K>>;

/** Some answers change with time alone, which no event announces. */
const REFRESH_WHEN_QUIET = 30_000;

interface QueryOptions {
  enabled?: boolean;
  /** Read again whenever anything changes. Turn it off for what a form is filled from. */
  live?: boolean;
  /** Go on showing the last answer while the one for a new input loads. */
  keepPrevious?: boolean;
  /** Drops the cached answer once it is off screen, so that an old preview is never shown as a new one. */
  once?: boolean;
  /** Read again after this many milliseconds, whether or not anything changes. */
  every?: number;
}

function queryOf<K extends RouteKey>(key: K, input: InputOf<K>) {
  return {
    queryKey: [key, input],
    queryFn: ({ signal }: { signal: AbortSignal }) => call(key, { ...input, signal }),
  };
}

/** Starts a read that a `useApiQuery` is about to need. A failure is left for that to meet and show. */
export function prefetch<K extends RouteKey>(
  key: K,
  input: InputOf<K>,
  lasts = 0,
): Promise<ResponseOf<K> | undefined> {
  const query = queryOf(key, input);
  // For so many milliseconds, showing the answer does not read it again.
  if (lasts > 0) queryClient.setQueryDefaults(query.queryKey, { staleTime: lasts });
  return queryClient.fetchQuery(query).catch(() => undefined);
}

export function useApiQuery<K extends RouteKey>(
  key: K,
  input: InputOf<K>,
  { enabled = true, live = true, keepPrevious = false, once = false, every }: QueryOptions = {},
): UseQueryResult<ResponseOf<K>> {
  return useQuery({
    ...queryOf(key, input),
    enabled,
    meta: { live },
    ...(once && { gcTime: 0 }),
    refetchInterval: every ?? (live && REFRESH_WHEN_QUIET),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

export function refreshLiveQueries(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: (query) => query.meta?.live === true });
}

interface MutationOptions<K extends RouteKey> {
  onSuccess?: (response: ResponseOf<K>) => void;
  /** The caller shows `error` itself, so no toast does. */
  quiet?: boolean;
}

/** A request that changes something. Whatever is on screen is read again afterwards. */
export function useApiMutation<K extends RouteKey>(
  key: K,
  { onSuccess, quiet = false }: MutationOptions<K> = {},
): UseMutationResult<ResponseOf<K>, Error, InputOf<K>> {
  const { message } = App.useApp();
  const describe = useDescribeError();
  return useMutation({
    mutationFn: (input: InputOf<K>) => call(key, input),
    onSuccess(response) {
      onSuccess?.(response);
      void refreshLiveQueries();
    },
    onError(error) {
      if (!quiet) void message.error(describe(error));
    },
  });
}
