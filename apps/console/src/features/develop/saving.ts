import { ApiError } from '@daywheel/core/api/client';
import type { SavedDraft } from '@daywheel/core/api/drafts';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { api, hasStatus } from '../../api/client';
import { useDescribeError } from '../../api/errors';
import { refreshLiveQueries } from '../../api/hooks';
import { type Draft, isOwnSave } from './draft';
import { useMessages } from './messages';

/** Milliseconds after which a save that has had no answer is reported, so that it can be tried again. */
const SAVE_TIMEOUT = 15_000;

interface Save {
  revision: number;
  definition: TaskDefinition;
}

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
  const t = useMessages();
  const describe = useDescribeError();
  const [blocked, setBlocked] = useState(false);
  const [conflict, setConflict] = useState<SavedDraft | null>(null);
  const { task, definition, saved, problems } = draft;
  const params = { project: task.project, task: task.name };

  async function store(body: Save, signal: AbortSignal): Promise<number | null> {
    try {
      const next = await api.call('PUT /projects/:project/tasks/:task/draft', { params, body, signal });
      draft.markSaved(next, body.definition);
      void refreshLiveQueries();
      return next.revision;
    } catch (error) {
      if (signal.aborted) throw new Error(t.noAnswer, { cause: error });
      if (!hasStatus(error, 409)) throw error;
      const latest = await api.call('GET /projects/:project/tasks/:task', { params, signal });
      if (latest.revision > body.revision && isOwnSave(draft, latest))
        return store({ ...body, revision: latest.revision }, signal);
      setConflict(latest);
      return null;
    }
  }

  const put = useMutation({
    mutationFn(body: Save) {
      draft.markSent(body.definition);
      return store(body, AbortSignal.timeout(SAVE_TIMEOUT));
    },
  });

  const save = async (revision = saved.revision): Promise<number | null> => {
    setBlocked(problems.length > 0);
    setConflict(null);
    if (problems.length > 0 || put.isPending) return null;
    return draft.dirty ? put.mutateAsync({ revision, definition }).catch(() => null) : revision;
  };

  // A refusal is cleared when the text changes. A failure to reach the server stays on screen while the user types.
  const isOutdated = hasStatus(put.error, 400) && put.variables?.definition !== definition;
  const error = draft.dirty && !isOutdated ? put.error : null;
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
