import type { RequestDiff } from '@daywheel/core/api/approvals';
import type { FileDiff } from '@daywheel/core/api/file-diffs';
import { writeTaskFile } from '@daywheel/core/definition/task-file';
import { MAX_REVIEW_BYTES, MAX_REVIEWED_FILE_BYTES } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { type Message, msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { visibleText } from '@daywheel/core/visible-text';
import { chunk } from 'es-toolkit/array/chunk';
import { decodedLength, encodeWithMessages } from '../../../runtime/changes/encoding';
import type { Snapshot } from '../../../runtime/changes/snapshot';
import { type Candidate, type Content, isSameJson } from '../candidates';
import type { FileChange } from '../file-changes';
import type { FilePlan } from '../file-plan';
import { patchOf } from '../patch';
import { changeOf } from '../report';
import type { Proposal } from './gate';
import type { Summary } from './stored-request';

const TASKS_NAMED = 3;
/** Writing a task as YAML twice takes as long as so many instances. */
const DIFF_COST = 20;
const MATCHING_MS = 200;
const FILES_AT_ONCE = 20;

type Diff = Untranslated<RequestDiff>;

/** All that a request changes, for its approver to read. Unlike a preview, it lists every task and every file. */
export interface Review {
  diffs: { number: number; task: string | null; diff: Uint8Array }[];
  summary: Summary;
  bytes: number;
}

function notesOn({ current, next, storedAs, hasOtherFiles }: Candidate): Message[] {
  if (!current) return [];
  const notes: Message[] = storedAs ? [msg('diff_was_named', { name: storedAs })] : [];
  if (current.source !== next.source)
    notes.push(msg('diff_source_moves', { from: current.source ?? '-', to: next.source ?? '-' }));
  if (current.timezone !== next.timezone)
    notes.push(msg('diff_zone_changes', { from: current.timezone, to: next.timezone }));
  if (hasOtherFiles) notes.push(msg('diff_files_change'));
  if (!isSameJson(current.upstreams, next.upstreams)) notes.push(msg('diff_upstreams_change'));
  return notes;
}

function definitionDiff(name: string, ...sides: [Content | null, Content | null]): FileDiff {
  const [before, after] = sides.map((side) =>
    Buffer.from(side ? writeTaskFile([{ name, definition: side.definition }]) : ''),
  ) as [Buffer, Buffer];
  const { text, ...lines } = patchOf(before, after, MATCHING_MS);
  const sideOf = ({ length }: Buffer): FileDiff['before'] =>
    length > 0 ? { bytes: length, executable: false } : null;
  return {
    path: name,
    before: sideOf(before),
    after: sideOf(after),
    patch: visibleText(text),
    lines,
    omitted: null,
  };
}

function* taskDiffs({ published, pruned }: Proposal): Generator<Diff> {
  for (const { candidate } of published) {
    const { name, state, current, next } = candidate;
    // A task that comes back is shown whole, since none of it is running.
    const diff = definitionDiff(name, state === 'offline' ? null : current, next);
    yield {
      ...diff,
      task: { change: candidate.storedAs ? 'renamed' : changeOf(candidate), notes: notesOn(candidate) },
    };
  }
  for (const { name, current } of pruned)
    yield { ...definitionDiff(name, current, null), task: { change: 'offline', notes: [] } };
}

/** What was cut short or left out among other files is compared again by itself, unless it is binary or huge. */
async function inFull(files: FilePlan, change: FileChange, among: FileDiff): Promise<FileDiff> {
  const { omitted, before, after } = among;
  if (omitted === 'no_room') return inFull(files, change, (await files.diff([change])).items[0]!);
  const isHuge = [before, after].some((side) => side && side.bytes > MAX_REVIEWED_FILE_BYTES);
  if (omitted === null || omitted === 'binary' || isHuge) return among;
  return (await files.diff([change], { only: change.path, showsBinary: false })).items[0]!;
}

function sharedRevision(published: Proposal['published']): Summary['revision'] {
  const revisions = published.map(({ candidate }) => candidate.next.revision);
  return revisions.every((revision) => isSameJson(revision, revisions[0])) ? revisions[0] : null;
}

export async function reviewOf(snapshot: Snapshot, proposal: Proposal): Promise<Review> {
  const { published, pruned, files, fileChanges } = proposal;
  const tasks = published.length + pruned.length;
  snapshot.weigh(tasks * DIFF_COST);
  const summary: Summary = {
    names: [],
    tasks,
    files: fileChanges.length,
    filesNotShown: 0,
    revision: sharedRevision(published),
  };
  const review: Review = { diffs: [], summary, bytes: 0 };
  const add = (item: Diff): void => {
    const diff = encodeWithMessages(item);
    review.diffs.push({ number: review.diffs.length + 1, task: item.task && item.path, diff });
    review.bytes += decodedLength(diff);
  };
  // One edited file may change a thousand tasks, which would bury it. They come last.
  const unedited: Diff[] = [];
  for (const diff of taskDiffs(proposal)) {
    if (diff.patch === '' && diff.task!.change === 'changed') unedited.push(diff);
    else add(diff);
    if (summary.names.length < TASKS_NAMED) summary.names.push(diff.path);
    if (review.bytes > MAX_REVIEW_BYTES)
      throw new Refusal('too_large', msg('review_too_large', { megabytes: MAX_REVIEW_BYTES / 2 ** 20 }));
  }
  for (const some of chunk(fileChanges, FILES_AT_ONCE)) {
    for (const [at, among] of (await files.diff(some)).items.entries()) {
      const diff: FileDiff =
        review.bytes < MAX_REVIEW_BYTES
          ? await inFull(files, some[at]!, among)
          : { ...among, patch: '', omitted: among.omitted === 'binary' ? 'binary' : 'no_room' };
      if (diff.omitted) summary.filesNotShown++;
      add({ ...diff, task: null });
    }
  }
  unedited.forEach(add);
  return review;
}
