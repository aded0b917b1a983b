import type { SavedDraft } from '@daywheel/core/api/drafts';
import type { TaskDetail } from '@daywheel/core/api/tasks';
import { problemOf } from '@daywheel/core/definition/problems';
import { type TaskDefinition, taskDefinitionSchema } from '@daywheel/core/definition/task';
import { replaceEqualDeep } from '@tanstack/react-query';
import { createContext, use, useMemo, useState } from 'react';
import { useRoleRefusal } from '../../app/session';
import { type Path, startsWith, withValue } from './setting-path';

/** A definition that is being edited. As typed, it need not be valid. */
export interface Draft {
  task: TaskDetail;
  definition: TaskDefinition;
  saved: SavedDraft;
  dirty: boolean;
  readOnly: boolean;
  /** Counts the times that the whole was replaced, for fields that keep a state of their own. */
  generation: number;
  problems: { path: Path; message: string }[];
  problemAt: (path: Path) => string | undefined;
  set: (path: Path, value: unknown) => void;
  replace: (saved: SavedDraft) => void;
  /** Whatever was typed since `sent` stays. */
  markSaved: (saved: SavedDraft, sent: TaskDefinition) => void;
}

export const DraftContext = createContext<Draft | null>(null);

export function useDraft(): Draft {
  return use(DraftContext)!;
}

function isSame(a: TaskDefinition, b: TaskDefinition): boolean {
  return replaceEqualDeep(a, b) === a;
}

export function useDraftState(task: TaskDetail): Draft {
  const latest = { revision: task.revision, draft: task.draft };
  const [state, setState] = useState({ saved: latest, definition: task.draft, generation: 0 });
  const { saved, definition, generation } = state;
  const dirty = !isSame(definition, saved.draft);
  const issues = useMemo(() => taskDefinitionSchema.safeParse(definition).error?.issues ?? [], [definition]);
  const replace = (next: SavedDraft): void =>
    setState({ saved: next, definition: next.draft, generation: generation + 1 });

  // Follow the server while that loses nothing. Otherwise the old revision stays, and saving is refused.
  if (latest.revision > saved.revision) {
    if (isSame(latest.draft, saved.draft)) setState({ ...state, saved: latest });
    else if (!dirty) replace(latest);
  }

  return {
    ...state,
    task,
    dirty,
    readOnly: useRoleRefusal('developer') !== null,
    problems: issues.map(problemOf),
    problemAt: (path) => issues.find((issue) => startsWith(issue.path as Path, path))?.message,
    set: (path, value) =>
      setState((now) => ({
        ...now,
        definition: (withValue(now.definition, path, value) ?? {}) as TaskDefinition,
      })),
    replace,
    markSaved: (next, sent) =>
      setState((now) => ({
        ...now,
        saved: next,
        definition: now.definition === sent ? next.draft : now.definition,
      })),
  };
}
