import { ApiError, type BodyOf, type InputOf, type ResponseOf } from '@daywheel/core/api/client';
import type { Confirmable, Previewed } from '@daywheel/core/api/confirmation';
import type { RouteKey } from '@daywheel/core/api/routes';
import { keepPreviousData, useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { queryClient } from './client';
import { call, refreshLiveQueries } from './hooks';

export interface PreviewedRequest<Answer, More = object> {
  /** The dry run. */
  preview: UseQueryResult<Answer>;
  /** The request that carries out what was previewed. */
  request: { isPending: boolean; error: Error | null };
  /**
   * Carries out the preview on screen, or shows a new one if it is out of date. `more` holds fields that do not
   * affect the preview, such as a comment.
   */
  confirm: (onDone: (answer: Answer) => void, more?: More) => void;
}

/** The same request, first as a dry run and then for real. A change of `queryKey` previews it again. */
export function usePreviewed<Answer extends Previewed, More = object>(
  queryKey: unknown[],
  send: (stage: Required<Pick<Confirmable, 'dryRun'>> & Previewed, signal?: AbortSignal) => Promise<Answer>,
): PreviewedRequest<Answer, More> {
  const preview = useQuery<Answer>({
    queryKey,
    queryFn: ({ signal }) => send({ dryRun: true }, signal),
    placeholderData: keepPreviousData,
    // Nothing is cached, so that an old preview is never shown as a new one.
    gcTime: 0,
  });
  const request = useMutation({
    async mutationFn(more?: More) {
      try {
        return await send({ ...more, dryRun: false, fingerprint: preview.data?.fingerprint });
      } catch (error) {
        if (error instanceof ApiError && error.preview) queryClient.setQueryData(queryKey, error.preview);
        throw error;
      }
    },
    onSuccess: () => void refreshLiveQueries(),
  });
  return { preview, request, confirm: (onSuccess, more) => request.mutate(more, { onSuccess }) };
}

type PreviewedRoute = { [K in RouteKey]: 'fingerprint' extends keyof BodyOf<K> ? K : never }[RouteKey];

export function useApiPreview<K extends PreviewedRoute>(
  key: K,
  input: InputOf<K> & { body: object },
): PreviewedRequest<ResponseOf<K>, Partial<BodyOf<K>>> {
  return usePreviewed<ResponseOf<K> & Previewed, Partial<BodyOf<K>>>([key, input], (stage, signal) => {
    const staged = { ...input, body: { ...input.body, ...stage }, signal };
    return call(key, staged) as Promise<ResponseOf<K> & Previewed>;
  });
}
