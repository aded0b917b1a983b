import { type Message, msg } from '../messages/message';
import { visibleLine } from '../visible-text';
import type { FileDiff } from './file-diffs';
import type { GitRevision } from './git-revision';

// How revisions and changed files are put into words, for the CLI and the console.

const SHORT_HASH = 10;

/** Such as `3f2a9c1d04 (main), with uncommitted changes`. */
export function revisionText({ commit, branch, dirty }: GitRevision): Message {
  const short = /^([\da-f]{40}|[\da-f]{64})$/.test(commit) ? commit.slice(0, SHORT_HASH) : commit;
  return msg('git_revision', { name: visibleLine(branch ? `${short} (${branch})` : short), dirty });
}

/** Such as `changed, now executable, +2 -1`. */
export function fileChangeText({ before, after, lines }: FileDiff): Message {
  const parts: (Message | string)[] = [msg(!before ? 'diff_added' : after ? 'diff_changed' : 'diff_removed')];
  if (after && after.executable !== (before?.executable ?? false))
    parts.push(msg(after.executable ? 'diff_executable' : 'diff_not_executable'));
  if (lines && lines.added + lines.removed > 0) parts.push(`+${lines.added} -${lines.removed}`);
  return msg('diff_summary', { parts });
}

/** What the patch leaves out, if anything. */
export function omissionText({ before, after, omitted }: FileDiff): Message | undefined {
  if (omitted === null) return undefined;
  if (omitted === 'rest') return msg('diff_cut_short');
  if (omitted === 'no_room') return msg('diff_no_room');
  const bytes = [before, after].flatMap((side) => (side ? side.bytes.toLocaleString('en') : [])).join(' → ');
  return msg(omitted === 'binary' ? 'diff_binary' : 'diff_too_large', { bytes });
}
