import { hash as digest } from 'node:crypto';
import type { FileDiff, FileDiffs } from '@daywheel/core/api/file-diffs';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { visibleText } from '@daywheel/core/visible-text';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { type Entry, type Manifest, readContents, readSizes } from './bundles';
import { type FileChange, keyOfChange } from './file-changes';
import { patchOf } from './patch';

const LISTED = 300;
/** So many bytes take as long to compare as one instance to plan. */
const BYTES_PER_ITEM = 50;

/** Patches are measured in characters. */
const AMONG_OTHERS = {
  fileBytes: 2 ** 20,
  bytes: 16 * 2 ** 20,
  filePatch: 20_000,
  patches: 400_000,
  fileMs: 500,
  ms: 2000,
};
const ALONE = {
  fileBytes: Infinity,
  bytes: Infinity,
  filePatch: Infinity,
  patches: Infinity,
  fileMs: 5000,
  ms: 10_000,
};

const EMPTY = Buffer.alloc(0);

export interface DiffOptions {
  /** Gives this file's changes alone, and all of them. */
  only?: string;
  /** By default, only a file that is asked for alone is compared if it is binary. */
  showsBinary?: boolean;
  /** A folder whose contents are not stored yet. */
  unstored?: { manifest: Manifest; files: ProjectFiles };
}

/** Says which changes they are, and reads no file. */
export function summaryOf(changes: FileChange[]): FileDiffs {
  const all = digest('sha256', changes.map(keyOfChange).join('\0'), 'base64url');
  return { items: [], unlisted: [], total: changes.length, digest: all };
}

const sidesOf = ({ before, after }: FileChange): Entry[] =>
  [before, after].filter((side) => side !== undefined);

/** At the end of a line, unless that would leave little. */
function cut(text: string, length: number): string {
  const end = text.lastIndexOf('\n', length);
  return `${text.slice(0, end > length / 2 ? end : length).replace(/\p{Cs}$/u, '')}\n`;
}

/** The changes inside the files, within bounds of time and size. */
export async function diffFiles(
  snapshot: Snapshot,
  changes: FileChange[],
  { only, showsBinary = only !== undefined, unstored }: DiffOptions = {},
): Promise<FileDiffs> {
  const isAlone = only !== undefined;
  const listed = isAlone ? changes.filter(({ path }) => path === only) : changes.slice(0, LISTED);
  if (isAlone && listed.length === 0)
    throw new Refusal('not_found', msg('diff_path_unchanged', { path: only }));
  if (listed.length === 0) return summaryOf(changes);
  const most = isAlone ? ALONE : AMONG_OTHERS;

  const sent = new Map<string, Buffer>();
  for (const { path } of listed) {
    const { content } = unstored?.files.get(path) ?? {};
    if (content)
      sent.set(
        unstored!.manifest.get(path)!.hash,
        Buffer.from(content.buffer, content.byteOffset, content.length),
      );
  }
  const storedIn = (some: Iterable<FileChange>): Entry[] =>
    [...some].flatMap(sidesOf).filter(({ hash }) => !sent.has(hash));
  const sizes = await readSizes(snapshot, storedIn(listed));
  const sizeOf = ({ hash }: Entry): number => sent.get(hash)?.length ?? sizes.get(hash)!;
  const isTooLarge = (change: FileChange): boolean =>
    sidesOf(change).some((side) => sizeOf(side) > most.fileBytes);
  const isModeOnly = ({ before, after }: FileChange): boolean => before?.hash === after?.hash;

  let bytes = 0;
  const compared = new Set<FileChange>();
  for (const change of listed) {
    if (isModeOnly(change) || isTooLarge(change) || bytes > most.bytes) continue;
    for (const side of sidesOf(change)) bytes += sizeOf(side);
    compared.add(change);
  }
  snapshot.weigh(bytes / BYTES_PER_ITEM);
  const contents = new Map([...sent, ...(await readContents(snapshot, storedIn(compared)))]);

  const deadline = performance.now() + most.ms;
  let room = most.patches;
  const compare = (change: FileChange): Pick<FileDiff, 'patch' | 'lines' | 'omitted'> => {
    if (isModeOnly(change)) return { patch: '', lines: { added: 0, removed: 0 }, omitted: null };
    if (isTooLarge(change)) return { patch: '', lines: null, omitted: 'too_large' };
    if (!compared.has(change) || room <= 0) return { patch: '', lines: null, omitted: 'no_room' };
    const contentOf = (side: Entry | undefined): Buffer => (side ? contents.get(side.hash)! : EMPTY);
    const [before, after] = [contentOf(change.before), contentOf(change.after)];
    if (!showsBinary && (before.includes(0) || after.includes(0)))
      return { patch: '', lines: null, omitted: 'binary' };
    const { text, ...lines } = patchOf(before, after, Math.min(most.fileMs, deadline - performance.now()));
    const isCut = text.length > most.filePatch;
    const patch = visibleText(isCut ? cut(text, most.filePatch) : text);
    room -= patch.length;
    return { patch, lines, omitted: isCut ? 'rest' : null };
  };
  const sideOf = (side: Entry | undefined): FileDiff['before'] =>
    side ? { bytes: sizeOf(side), executable: side.executable } : null;
  return {
    ...summaryOf(changes),
    items: listed.map((change) => ({
      path: change.path,
      before: sideOf(change.before),
      after: sideOf(change.after),
      ...compare(change),
    })),
    unlisted: isAlone ? [] : [...new Set(changes.slice(LISTED).map(({ path }) => path))],
  };
}
