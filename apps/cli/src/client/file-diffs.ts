import type { FileDiff, FileDiffs } from '@daywheel/core/api/file-diffs';
import { fileChangeText, omissionText } from '@daywheel/core/api/review-text';
import { about } from '@daywheel/core/messages/message';
import { visibleLine, visibleText } from '@daywheel/core/visible-text';
import { structuredPatch } from 'diff';
import { say, t } from '../language';
import { print } from './print';

const MATCHING_MS = 200;

/** The lines of a definition that change, with one on each side. */
export function definitionDiff(before: string, after: string): string[] {
  const matched = structuredPatch('', '', before, after, '', '', { context: 1, timeout: MATCHING_MS });
  const marked = (sign: string, text: string): string[] =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => sign + line);
  const lines = matched?.hunks.flatMap((hunk) => hunk.lines) ?? [
    ...marked('-', before),
    ...marked('+', after),
  ];
  return lines.map(visibleText);
}

export function printFileDiff(diff: FileDiff): void {
  const omission = omissionText(diff);
  const parts = [
    say(about(visibleLine(diff.path), fileChangeText(diff))),
    diff.patch.replace(/\n$/, ''),
    omission && say(omission),
  ];
  print(parts.filter(Boolean).join('\n').replaceAll('\n', '\n    '));
}

export function printFileDiffs({ items, unlisted }: FileDiffs): void {
  items.forEach(printFileDiff);
  if (unlisted.length > 0)
    print([t('diff_unlisted', { count: unlisted.length }), ...unlisted.map(visibleLine)].join('\n    '));
  if (unlisted.length > 0 || items.some(({ omitted }) => omitted)) print(t('diff_flag_hint'));
}
