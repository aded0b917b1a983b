import type { TaskChange } from '@daywheel/core/api/publish-preview';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { type Candidate, isSameJson } from '../candidates';
import { NO_TIMES } from '../plan-times';
import type { Renames } from './plan';

type Change = Untranslated<TaskChange>;

/** Shows the renames among a publish's changes, and adds those of tasks that get no version. */
export function showRenames(
  changes: Change[],
  { moves, unpublished }: Renames,
  candidates: Candidate[],
): Change[] {
  if (moves.length === 0) return changes;
  const byName = new Map(candidates.map((task) => [task.name, task]));
  const vacated = new Set(moves.map(({ from }) => from));
  const shown = changes.map((change): Change => {
    const task = byName.get(change.task);
    if (!task?.storedAs) return change;
    const { storedAs: old, state, current, next } = task;
    const isSame = current && isSameJson(current.definition, next.definition) && !change.filesChanged;
    const notes = [
      ...(state === 'offline' ? [msg('renamed_back_online')] : []),
      ...(byName.has(old) && vacated.has(old) ? [msg('old_name_taken', { old })] : []),
    ];
    return {
      ...change,
      change: 'renamed',
      renamedFrom: old,
      // The version that follows differs only in name, so no instance is the worse for its old one.
      ...(isSame && { updated: NO_TIMES, keepOldCode: NO_TIMES }),
      notes: [...notes, ...change.notes],
    };
  });
  const named = unpublished.map(({ from, to, version, isDisplaced }): Change => ({
    task: to,
    change: 'renamed',
    renamedFrom: from,
    version,
    effective: 'immediate',
    before: null,
    after: null,
    filesChanged: false,
    added: NO_TIMES,
    updated: NO_TIMES,
    removed: NO_TIMES,
    keepOldCode: NO_TIMES,
    missedSlots: NO_TIMES,
    missingUpstreams: [],
    notes: isDisplaced ? [msg('rename_displaces', { old: from })] : [],
  }));
  return [...shown, ...named];
}
