import type { SavedDraft } from '@daywheel/core/api/drafts';
import type { TaskDetail } from '@daywheel/core/api/tasks';
import type { Fault } from '@daywheel/core/definition/fault';
import { placeholderFaults } from '@daywheel/core/definition/placeholder-faults';
import { messageOf, problemOf } from '@daywheel/core/definition/problems';
import { type TaskDefinition, taskDefinitionSchema, taskType } from '@daywheel/core/definition/task';
import type { TaskType } from '@daywheel/core/definition/types/table';
import { replaceEqualDeep } from '@tanstack/react-query';
import { createContext, use, useEffect, useMemo, useState } from 'react';
import { useRoleRefusal } from '../../session';
import { useSay } from '../../i18n/say';
import { type Path, startsWith, withValue } from './setting-path';
import { type UnsavedEdit, useUnsavedEditStore } from './unsaved-edit';

/** Why the editor no longer shows what was last typed, with what is needed to restore that text. */
export type Notice = { cause: 'recovered' } | { cause: 'changed' | 'replaced'; before: TaskDefinition };

interface Editing extends UnsavedEdit {
  /** Goes up whenever the whole definition is replaced, so that fields with a state of their own can reset it. */
  generation: number;
  notice: Notice | null;
  /** What was sent since the last save that was answered. Any of it may have been stored. */
  sent?: TaskDefinition[];
}

/** A definition that is being edited. As typed, it need not be valid. */
export interface Draft extends Editing {
  task: TaskDetail;
  dirty: boolean;
  readOnly: boolean;
  problems: { path: Path; message: string }[];
  /** Mistaken placeholders. They stop a publish, but not a save. */
  faults: Fault[];
  problemAt: (path: Path) => string | undefined;
  set: (path: Path, value: unknown) => void;
  changeType: (type: TaskType, code: TaskDefinition[TaskType]) => void;
  /** Shows what the server now has. */
  replace: (saved: SavedDraft) => void;
  /** Shows an earlier text, as a change that is still to be saved. */
  restore: (definition: TaskDefinition) => void;
  dismissNotice: () => void;
  /** For leaving the page without the unsaved changes. */
  abandon: () => void;
  markSent: (sent: TaskDefinition) => void;
  /** Records a successful save, and keeps whatever was typed after `sent`. */
  markSaved: (saved: SavedDraft, sent: TaskDefinition) => void;
}

export const DraftContext = createContext<Draft | null>(null);

export function useDraft(): Draft {
  return use(DraftContext)!;
}

function isSame(a: TaskDefinition, b: TaskDefinition): boolean {
  return replaceEqualDeep(a, b) === a;
}

function isDirty({ definition, saved }: UnsavedEdit): boolean {
  return !isSame(definition, saved.draft);
}

/** Whether the server holds a save of this editor's whose answer was lost. */
export function isOwnSave({ sent = [] }: Editing, latest: SavedDraft): boolean {
  return sent.some((definition) => isSame(latest.draft, taskDefinitionSchema.parse(definition)));
}

function firstState(latest: SavedDraft, kept: UnsavedEdit | null): Editing {
  if (kept && isDirty(kept)) return { ...kept, generation: 0, notice: { cause: 'recovered' } };
  return {
    saved: latest,
    definition: latest.draft,
    setAside: kept?.setAside ?? {},
    generation: 0,
    notice: null,
  };
}

/** Replaces the whole text. Unsaved changes are kept in the notice, from which they can be restored. */
function showing(now: Editing, definition: TaskDefinition, saved = now.saved): Editing {
  const notice: Notice | null = isDirty(now) ? { cause: 'replaced', before: now.definition } : null;
  return { ...now, saved, definition, generation: now.generation + 1, notice };
}

/** Follows the server unless there are unsaved changes. Then the old revision stays, and saving is refused. */
function following(now: Editing, latest: SavedDraft): Editing {
  if (latest.revision <= now.saved.revision) return now;
  if (isOwnSave(now, latest) || isSame(latest.draft, now.saved.draft))
    return { ...now, saved: latest, sent: undefined };
  if (isDirty(now)) return now;
  // After several changes by others, the notice still restores this user's own text.
  const notice: Notice =
    now.notice && 'before' in now.notice ? now.notice : { cause: 'changed', before: now.definition };
  return { ...showing(now, latest.draft, latest), notice };
}

export function useDraftState(task: TaskDetail): Draft {
  const latest = { revision: task.revision, draft: task.draft };
  const store = useUnsavedEditStore(task);
  const [state, setState] = useState(() => firstState(latest, store.read()));
  const followed = following(state, latest);
  if (followed !== state) setState(followed);

  const { saved, definition, setAside } = state;
  const dirty = isDirty(state);
  const say = useSay();
  const issues = useMemo(() => taskDefinitionSchema.safeParse(definition).error?.issues ?? [], [definition]);
  const faults = useMemo(
    () => (issues.length > 0 ? [] : placeholderFaults(definition)),
    [definition, issues],
  );
  useEffect(
    () => store.write(dirty || Object.keys(setAside).length > 0 ? { saved, definition, setAside } : null),
    [store, dirty, saved, definition, setAside],
  );

  return {
    ...state,
    task,
    dirty,
    readOnly: useRoleRefusal('developer') !== null,
    problems: issues.map(problemOf).map(({ path, message }) => ({ path, message: say(message) })),
    faults,
    problemAt: (path) => {
      const issue = issues.find((each) => startsWith(each.path as Path, path));
      const message = issue
        ? messageOf(issue)
        : faults.find((fault) => startsWith(fault.path, path))?.message;
      return message && say(message);
    },
    set: (path, value) =>
      setState((now) => ({
        ...now,
        definition: (withValue(now.definition, path, value) ?? {}) as TaskDefinition,
      })),
    changeType: (type, code) =>
      setState((now) => {
        const old = taskType(now.definition);
        const { [old]: oldCode, ...settings } = now.definition;
        return {
          ...now,
          // Checks stay beside any code.
          definition: {
            ...(old === 'checks' && type !== 'virtual' && type !== 'external' ? now.definition : settings),
            [type]: code,
          },
          setAside: { ...now.setAside, [old]: oldCode },
        };
      }),
    replace: (next) => setState((now) => showing(now, next.draft, next)),
    restore: (earlier) => setState((now) => showing(now, earlier)),
    dismissNotice: () => setState((now) => ({ ...now, notice: null })),
    abandon: () => store.write(null),
    markSent: (sent) => setState((now) => ({ ...now, sent: [...(now.sent ?? []), sent] })),
    markSaved: (next, sent) =>
      setState((now) => ({
        ...now,
        saved: next,
        definition: now.definition === sent ? next.draft : now.definition,
        notice: null,
        sent: undefined,
      })),
  };
}
