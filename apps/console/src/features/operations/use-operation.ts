import type { BodyOf, InputOf, ResponseOf } from '@daywheel/core/api/client';
import type { UseQueryResult } from '@tanstack/react-query';
import { useApiMutation, useApiQuery } from '../../api/hooks';

type BulkRoute = `POST /projects/:project/${'instance' | 'task'}-operations`;

export interface Operation<Outcome> {
  preview: UseQueryResult<Outcome>;
  request: { isPending: boolean; error: Error | null };
  apply: (comment: string | undefined, onSuccess: (outcome: Outcome) => void) => void;
}

/** The same request, first as a dry run and then for real. */
export function useOperation<K extends BulkRoute>(
  route: K,
  project: string,
  body: BodyOf<K> & object,
): Operation<ResponseOf<K>> {
  const input = (more: object) =>
    ({ params: { project }, body: { ...body, ...more } }) as object as InputOf<K>;
  const request = useApiMutation(route, { quiet: true });
  return {
    preview: useApiQuery(route, input({ dryRun: true }), { live: false, keepPrevious: true, once: true }),
    request,
    apply: (comment, onSuccess) => request.mutate(input({ comment }), { onSuccess }),
  };
}
