import type { FileDiff } from '@daywheel/core/api/file-diffs';
import type { GitRevision } from '@daywheel/core/api/git-revision';
import type { PublishPreview, TaskChange } from '@daywheel/core/api/publish-preview';
import { fileChangeText, omissionText, revisionText } from '@daywheel/core/api/review-text';
import { about, msg, verbatim } from '@daywheel/core/messages/message';
import { say, t } from '../language';
import { definitionDiff } from './file-diffs';
import { codeBlock, Comment, folded, inlineCode } from './markdown';
import { countsOf, instancesOf, warningsOf } from './publish-preview';

const LONGEST_LINE = 1000;

export interface Subject {
  project: string;
  environment: string;
  revision?: GitRevision;
  /** Notes on the folder, a line each. */
  notes: string[];
}

const asParagraphs = (blocks: string[]): string => blocks.join('\n\n');

function addLines(comment: Comment, heading: string, lines: string[], share: number): void {
  // A long run of backticks would lengthen both fences, which the section's size does not count.
  const items = lines.map((line) => [line.slice(0, LONGEST_LINE).replace(/`{20,}/g, '```…')]);
  comment.addSection(heading, items, share, (shown) => codeBlock(shown.join('\n'), 'text'));
}

function begin({ project, environment, revision }: Subject, verdict: string): Comment {
  const comment = new Comment();
  comment.add(
    `### ${t('markdown_title', { project: inlineCode(project), environment: inlineCode(environment) })}`,
  );
  comment.add(`**${verdict}**`);
  if (revision) comment.add(t('pushed_revision', { revision: inlineCode(say(revisionText(revision))) }));
  return comment;
}

function end(comment: Comment): string {
  if (comment.leftOut > 0) comment.add(t('markdown_left_out', { count: comment.leftOut }));
  return comment.toString();
}

function formsOfTask(change: TaskChange): string[] {
  const { task, renamedFrom, version, effective, before, after } = change;
  const kind = msg(`change_${change.change}`);
  const remark =
    change.change === 'offline' ? say(kind) : t('markdown_task', { change: kind, version, effective });
  const diff = after === null ? [] : definitionDiff(before ?? '', after);
  const lines = [
    ...(renamedFrom === undefined ? [] : [t('renamed_heading', { old: renamedFrom, name: task })]),
    ...(change.filesChanged ? [t('its_files_changed')] : []),
    ...instancesOf(change),
    ...change.notes,
  ];
  const blocks = [
    ...(diff.length > 0 ? [codeBlock(diff.join('\n'), 'diff')] : []),
    ...(lines.length > 0 ? [codeBlock(lines.join('\n'), 'text')] : []),
  ];
  const short = `- ${inlineCode(task)} ${remark}`;
  return blocks.length > 0 ? [folded(task, remark, blocks), `${short} · ${t('diff_no_room')}`] : [short];
}

function formsOfFile(diff: FileDiff): string[] {
  const remark = say(fileChangeText(diff));
  const omission = omissionText(diff);
  const why = omission ? [say(omission)] : [];
  const short = `- ${inlineCode(diff.path)} ${remark}`;
  if (diff.patch === '') return [[short, ...why].join(' · ')];
  return [
    folded(diff.path, remark, [codeBlock(diff.patch, 'diff'), ...why]),
    `${short} · ${t('diff_no_room')}`,
  ];
}

/** A push's preview as a comment on a pull request. */
export function previewAsMarkdown(subject: Subject, preview: PublishPreview): string {
  const { changes, changedFiles, files, folderChanged } = preview;
  const fileCount =
    changedFiles.length > 0 ? ` ${t('markdown_file_count', { count: changedFiles.length })}` : '';
  const comment = begin(subject, countsOf(preview) + fileCount);
  if (changes.length === 0) comment.add(t(folderChanged ? 'folder_will_be_stored' : 'nothing_to_publish'));
  if (preview.needsApproval) comment.add(t('would_need_approval'));
  const warnings = changes.flatMap((change) =>
    [...(change.change === 'offline' ? [t('change_offline')] : []), ...warningsOf(change)].map((line) =>
      say(about(change.task, verbatim(line))),
    ),
  );
  addLines(comment, t('markdown_attention'), warnings, 0.2);
  addLines(comment, t('markdown_notes'), subject.notes, 0.1);
  // Tasks whose definitions change come before those that only follow their files.
  const tasks = changes.toSorted((a, b) => Number(isAsBefore(a)) - Number(isAsBefore(b)));
  comment.addSection(t('markdown_tasks'), tasks.map(formsOfTask), files.total > 0 ? 0.4 : 1, asParagraphs);
  comment.addSection(t('markdown_files'), files.items.map(formsOfFile), 1, asParagraphs);
  comment.leftOut += files.unlisted.length;
  return end(comment);
}

const isAsBefore = ({ change, before, after }: TaskChange): boolean =>
  change === 'changed' && before === after;

/** Why a push is refused, as such a comment. */
export function refusalAsMarkdown(subject: Subject, reasons: string[]): string {
  const comment = begin(subject, t('markdown_refused'));
  addLines(comment, t('markdown_problems'), reasons, 0.8);
  addLines(comment, t('markdown_notes'), subject.notes, 0.5);
  return end(comment);
}
