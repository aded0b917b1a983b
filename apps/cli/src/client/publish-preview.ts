import type { PublishPreview, TaskChange } from '@daywheel/core/api/publish-preview';
import { structuredPatch } from 'diff';
import { counted, print } from './print';

const SHOWN_IN_FULL = 50;
const FILES_NAMED = 10;

const VERBS = { new: 'new', changed: 'changed', back_online: 'back online', offline: 'taken offline' };

export function printPublishPreview({ changes, changedFiles, unchanged }: PublishPreview): void {
  for (const change of changes.slice(0, SHOWN_IN_FULL)) print(describe(change).join('\n    '));
  printRest(changes.slice(SHOWN_IN_FULL));
  if (changedFiles.length > 0) {
    const more = changedFiles.length > FILES_NAMED ? ` and ${changedFiles.length - FILES_NAMED} more` : '';
    print(`Changed files: ${changedFiles.slice(0, FILES_NAMED).join(', ')}${more}`);
  }
  const counts = Object.entries(VERBS).flatMap(([kind, verb]) => {
    const { length } = changes.filter(({ change }) => change === kind);
    return length > 0 ? [`${length} ${verb}`] : [];
  });
  print(`Tasks: ${[...counts, `${unchanged} unchanged`].join(', ')}.`);
}

/** A long list is cut short, but never at the cost of something that the user should weigh. */
function printRest(changes: TaskChange[]): void {
  const weighty = changes.filter(
    (change) =>
      change.change === 'offline' || change.missedSlots.count > 0 || change.missingUpstreams.length > 0,
  );
  for (const change of weighty) print([heading(change), ...warnings(change)].join('\n    '));
  const left = changes.length - weighty.length;
  if (left > 0) print(`... and ${counted(left, 'more task')}; --dry-run --json lists them all.`);
}

function describe(change: TaskChange): string[] {
  return [heading(change), ...difference(change), ...instances(change), ...warnings(change), ...change.notes];
}

function heading({ task, change, version, effective }: TaskChange): string {
  if (change === 'offline') return `${task}: ${VERBS.offline}`;
  return `${task}: ${VERBS[change]}, version ${version}, effective ${effective}`;
}

function difference({ before, after, filesChanged }: TaskChange): string[] {
  if (before === null || after === null) return [];
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 1 });
  return [...hunks.flatMap((hunk) => hunk.lines), ...(filesChanged ? ['Its files have changed.'] : [])];
}

function instances(change: TaskChange): string[] {
  return (['added', 'updated', 'removed'] as const)
    .filter((effect) => change[effect].count > 0)
    .map(
      (effect) => `${counted(change[effect].count, 'instance')} ${effect}, from ${change[effect].first[0]}`,
    );
}

function warnings({ keepOldCode, missedSlots, missingUpstreams }: TaskChange): string[] {
  const lines = missingUpstreams.map(
    ({ upstream, instances }) =>
      `${counted(instances, 'instance')} would wait on a missing slot of ${upstream}.`,
  );
  if (keepOldCode.count > 0) {
    lines.push(
      `${counted(keepOldCode.count, 'instance')} today would keep the old code; --immediate updates them.`,
    );
  }
  if (missedSlots.count > 0) {
    lines.push(`${counted(missedSlots.count, 'missed slot')} would run; --skip-missed leaves them out.`);
  }
  return lines;
}
