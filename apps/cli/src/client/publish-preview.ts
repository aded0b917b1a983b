import type { PublishPreview, TaskChange } from '@daywheel/core/api/publish-preview';
import { about, msg } from '@daywheel/core/messages/message';
import { visibleLine } from '@daywheel/core/visible-text';
import { say, t } from '../language';
import { definitionDiff, printFileDiffs } from './file-diffs';
import { print } from './print';

const SHOWN_IN_FULL = 50;
const NAMED = 10;

const CHANGES = ['new', 'changed', 'renamed', 'in_effect', 'back_online', 'offline'] as const;

export function printPublishPreview(preview: PublishPreview): void {
  const { changes, changedFiles, files } = preview;
  const refiled = new Set(changes.filter(hasOnlyNewFiles));
  const listed = changes.filter((change) => !refiled.has(change));
  for (const change of listed.slice(0, SHOWN_IN_FULL)) print(describe(change).join('\n    '));
  printRest(listed.slice(SHOWN_IN_FULL));
  printRefiled([...refiled]);
  if (changedFiles.length > 0) print(visibleLine(t('changed_files', { files: firstOf(changedFiles) })));
  printFileDiffs(files);
  print(countsOf(preview));
}

export function countsOf({ changes, unchanged }: PublishPreview): string {
  const counts = CHANGES.flatMap((kind) => {
    const { length } = changes.filter(({ change }) => change === kind);
    return length > 0 ? [msg('change_count', { count: length, change: msg(`change_${kind}`) })] : [];
  });
  counts.push(msg('change_count', { count: unchanged, change: msg('change_unchanged') }));
  return t('change_counts', { counts });
}

function isWeighty({ change, missedSlots, missingUpstreams }: TaskChange): boolean {
  return change === 'offline' || change === 'renamed' || missedSlots.count > 0 || missingUpstreams.length > 0;
}

function hasOnlyNewFiles(change: TaskChange): boolean {
  const { filesChanged, before, after, inferred } = change;
  const isAsBefore = before !== null && before === after && !inferred;
  return change.change === 'changed' && filesChanged && isAsBefore && !isWeighty(change);
}

/** One edited file gives every script of the folder a new version, which would bury the changes that matter. */
function printRefiled(changes: TaskChange[]): void {
  if (changes.length === 0) return;
  const total = (effect: 'updated' | 'keepOldCode'): number =>
    changes.reduce((sum, change) => sum + change[effect].count, 0);
  const lines = [t('only_files_changed', { tasks: firstOf(changes.map(({ task }) => task)) })];
  if (total('updated') > 0) lines.push(t('instances_updated', { count: total('updated') }));
  if (total('keepOldCode') > 0) lines.push(keepingOldCode(total('keepOldCode')));
  print(lines.join('\n    '));
}

function firstOf(names: string[]): string {
  return t('list_and_more', { items: names.slice(0, NAMED), more: names.length - NAMED });
}

function keepingOldCode(count: number): string {
  return t('keep_old_code', { count });
}

/** A long list is shortened, but changes that need the user's attention are always printed. */
function printRest(changes: TaskChange[]): void {
  const weighty = changes.filter(isWeighty);
  for (const change of weighty) print([heading(change), ...warningsOf(change)].join('\n    '));
  const left = changes.length - weighty.length;
  if (left > 0) print(t('more_changes', { count: left }));
}

function describe(change: TaskChange): string[] {
  return [
    heading(change),
    ...difference(change),
    ...instancesOf(change),
    ...warningsOf(change),
    ...change.notes,
  ];
}

function heading({
  task,
  change,
  renamedFrom,
  version,
  effective,
  before,
  after,
  filesChanged,
}: TaskChange): string {
  if (renamedFrom !== undefined) {
    const renamed = t('renamed_heading', { old: renamedFrom, name: task });
    if (before === after && !filesChanged) return renamed;
    return `${renamed}\n    ${t('change_heading', { task, change: msg('change_changed'), version, effective })}`;
  }
  if (change === 'offline') return say(about(task, msg('change_offline')));
  return t('change_heading', { task, change: msg(`change_${change}`), version, effective });
}

function difference({ before, after, filesChanged }: TaskChange): string[] {
  if (before === null || after === null) return [];
  return [...definitionDiff(before, after), ...(filesChanged ? [t('its_files_changed')] : [])];
}

export function instancesOf(change: TaskChange): string[] {
  return (['added', 'updated', 'removed'] as const)
    .filter((effect) => change[effect].count > 0)
    .map((effect) =>
      t('instances_changed', { count: change[effect].count, effect, first: change[effect].first[0]! }),
    );
}

export function warningsOf({ keepOldCode, missedSlots, missingUpstreams }: TaskChange): string[] {
  const lines = missingUpstreams.map(({ task, upstream, instances }) =>
    t('would_wait_on_missing', { count: instances, task, upstream }),
  );
  if (keepOldCode.count > 0) lines.push(keepingOldCode(keepOldCode.count));
  if (missedSlots.count > 0) {
    lines.push(t('missed_slots_run', { count: missedSlots.count }));
  }
  return lines;
}
