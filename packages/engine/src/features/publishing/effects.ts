import type { PublishPreview, TaskChange } from '@daywheel/core/api/publish-preview';
import type { Untranslated } from '@daywheel/core/messages/answers';

/** Among more tasks than this, some slot is always passing, and a confirmation could never go through. */
export const FEW_TASKS = 20;

/**
 * Dates are compared, and not times or counts. So a daily run that passed since the preview is a change, and a
 * minute task's run is not.
 */
function firstDates({ added, updated, removed }: Untranslated<TaskChange>): (string | undefined)[] {
  return [added, updated, removed].map(({ first }) => first[0]?.slice(0, 'YYYY-MM-DD'.length));
}

/** A publish is all or nothing, so it is one effect. */
export function effectsOfPublish({ changes, files }: Untranslated<PublishPreview>): string[] {
  const tasks = changes.map((change) => [
    change.task,
    change.change,
    change.renamedFrom,
    change.version,
    change.effective,
    change.after,
    change.filesChanged,
    change.inferred,
    change.missedSlots.first[0],
    change.missingUpstreams.map(({ task, upstream }) => `${task} ${upstream}`).sort(),
    (change.effective === 'next_day' || changes.length <= FEW_TASKS) && firstDates(change),
  ]);
  return [JSON.stringify([tasks, files.digest])];
}
