import type { PublishPreview, TaskChange } from '@daywheel/core/api/publish-preview';
import { counted } from '@daywheel/core/counted';
import { structuredPatch } from 'diff';
import { print } from './print';

const SHOWN_IN_FULL = 50;
const NAMED = 10;

const VERBS = {
  new: 'new',
  changed: 'changed',
  in_effect: 'put into effect',
  back_online: 'back online',
  offline: 'taken offline',
};

export function printPublishPreview({ changes, changedFiles, unchanged }: PublishPreview): void {
  const refiled = new Set(changes.filter(hasOnlyNewFiles));
  const listed = changes.filter((change) => !refiled.has(change));
  for (const change of listed.slice(0, SHOWN_IN_FULL)) print(describe(change).join('\n    '));
  printRest(listed.slice(SHOWN_IN_FULL));
  printRefiled([...refiled]);
  if (changedFiles.length > 0) print(`Changed files: ${firstOf(changedFiles)}`);
  const counts = Object.entries(VERBS).flatMap(([kind, verb]) => {
    const { length } = changes.filter(({ change }) => change === kind);
    return length > 0 ? [`${length} ${verb}`] : [];
  });
  print(`Tasks: ${[...counts, `${unchanged} unchanged`].join(', ')}.`);
}

function isWeighty({ change, missedSlots, missingUpstreams }: TaskChange): boolean {
  return change === 'offline' || missedSlots.count > 0 || missingUpstreams.length > 0;
}

function hasOnlyNewFiles(change: TaskChange): boolean {
  const { filesChanged, before, after } = change;
  return (
    change.change === 'changed' && filesChanged && before !== null && before === after && !isWeighty(change)
  );
}

/** One edited file gives every task of the folder a new version, which would bury the changes that matter. */
function printRefiled(changes: TaskChange[]): void {
  if (changes.length === 0) return;
  const total = (effect: 'updated' | 'keepOldCode'): number =>
    changes.reduce((sum, change) => sum + change[effect].count, 0);
  const lines = [`Only the files changed: ${firstOf(changes.map(({ task }) => task))}`];
  if (total('updated') > 0) lines.push(`${counted(total('updated'), 'instance')} updated`);
  if (total('keepOldCode') > 0) lines.push(keepingOldCode(total('keepOldCode')));
  print(lines.join('\n    '));
}

function firstOf(names: string[]): string {
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : '';
  return names.slice(0, NAMED).join(', ') + more;
}

function keepingOldCode(count: number): string {
  return `${counted(count, 'instance')} today would keep the old code; --immediate updates them.`;
}

/** A long list is shortened, but changes that need the user's attention are always printed. */
function printRest(changes: TaskChange[]): void {
  const weighty = changes.filter(isWeighty);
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
    ({ task, upstream, instances }) =>
      `${counted(instances, 'instance')} of ${task} would wait on missing slots of ${upstream}, until those are backfilled or waived.`,
  );
  if (keepOldCode.count > 0) lines.push(keepingOldCode(keepOldCode.count));
  if (missedSlots.count > 0) {
    lines.push(`${counted(missedSlots.count, 'missed slot')} would run; --skip-missed leaves them out.`);
  }
  return lines;
}
