import { ApiError } from '@daywheel/core/api/client';
import type { SavedDraft } from '@daywheel/core/api/drafts';
import { useState } from 'react';
import { api, hasStatus } from '../../api/client';
import { useDescribeError } from '../../api/errors';
import { useApiMutation } from '../../api/hooks';
import type { Draft } from './draft';

export interface Saving {
  /** Gives the revision that holds what is on screen, or null if it was refused. */
  save: (overRevision?: number) => Promise<number | null>;
  busy: boolean;
  /** Why the last try failed, for as long as that still applies. */
  failures: string[];
  /** What someone else saved first. */
  conflict: SavedDraft | null;
  dismissConflict: () => void;
}

export function useSaving(draft: Draft): Saving {
  const describe = useDescribeError();
  const put = useApiMutation('PUT /projects/:project/tasks/:task/draft', { quiet: true });
  const [blocked, setBlocked] = useState(false);
  const [conflict, setConflict] = useState<SavedDraft | null>(null);
  const { task, definition, saved, problems } = draft;
  const params = { project: task.project, task: task.name };

  const save = async (revision = saved.revision): Promise<number | null> => {
    setBlocked(problems.length > 0);
    setConflict(null);
    if (problems.length > 0 || put.isPending) return null;
    if (!draft.dirty) return revision;
    try {
      const next = await put.mutateAsync({ params, body: { revision, definition } });
      draft.markSaved(next, definition);
      return next.revision;
    } catch (error) {
      if (hasStatus(error, 409)) {
        setConflict(await api.call('GET /projects/:project/tasks/:task', { params }));
        put.reset();
      }
      return null;
    }
  };

  const error = put.variables?.body.definition === definition ? put.error : null;
  const details = error instanceof ApiError ? error.problems : [];
  const refusals =
    details.length > 0 ? details.map(({ message }) => message) : error ? [describe(error)] : [];
  return {
    save,
    busy: put.isPending,
    failures: [...(blocked ? problems.map(({ message }) => message) : []), ...refusals],
    conflict,
    dismissConflict: () => setConflict(null),
  };
}
