import type { SavedDraft } from '@daywheel/core/api/drafts';
import type { TaskDetail } from '@daywheel/core/api/tasks';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { useMemo } from 'react';
import { useMe } from '../../session';

/** What an editor holds that the server does not. */
export interface UnsavedEdit {
  /** What the edit started from, so that saving it later still notices a colleague's change. */
  saved: SavedDraft;
  definition: TaskDefinition;
  /** The code that the task had under other types in this editor, kept in case the user switches back. */
  setAside: TaskDefinition;
}

export interface UnsavedEditStore {
  read: () => UnsavedEdit | null;
  write: (edit: UnsavedEdit | null) => void;
}

/** Unsaved edits survive a reload and a new sign-in. They are stored per tab, so two tabs on one task do not mix. */
export function useUnsavedEditStore({ project, name, id }: TaskDetail): UnsavedEditStore {
  const key = `daywheel.edit.${JSON.stringify([useMe().name, project, name, id])}`;
  return useMemo(
    () => ({
      read: () => JSON.parse(sessionStorage.getItem(key) ?? 'null') as UnsavedEdit | null,
      write(edit) {
        sessionStorage.removeItem(key);
        try {
          if (edit) sessionStorage.setItem(key, JSON.stringify(edit));
        } catch {
          // The storage is full. The edit is still on the screen, and leaving still asks first.
        }
      },
    }),
    [key],
  );
}
