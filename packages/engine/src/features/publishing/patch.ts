import { isUtf8 } from 'node:buffer';
import { structuredPatch } from 'diff';

const NEWLINE = 10;
/** The library holds several objects for each line. */
const MOST_BYTES_MATCHED = 4 * 2 ** 20;
const NO_NEWLINE = '\\ No newline at end of file\n';

export interface Patch {
  text: string;
  added: number;
  removed: number;
}

function linesIn(content: Buffer): number {
  let count = content.length > 0 && content.at(-1) !== NEWLINE ? 1 : 0;
  for (let at = content.indexOf(NEWLINE); at >= 0; at = content.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/** An empty range is named by the line before it. */
const range = (first: number, count: number): string => `${count === 0 ? first - 1 : first},${count}`;

/** One hunk, which replaces all from the first line that differs to the last. It takes linear time. */
function replacement(before: Buffer, after: Buffer, encoding: BufferEncoding): Patch {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  for (let at = 0; at < shorter && before[at] === after[at]; at++) if (before[at] === NEWLINE) head = at + 1;
  for (let back = 1; back <= shorter - head && before.at(-back) === after.at(-back); back++)
    if (before.at(-back) === NEWLINE) tail = back - 1;
  const [old, fresh] = [
    before.subarray(head, before.length - tail),
    after.subarray(head, after.length - tail),
  ];
  const marked = (sign: string, part: Buffer): string => {
    if (part.length === 0) return '';
    const isEnded = part.at(-1) === NEWLINE;
    const lines = part.toString(encoding, 0, part.length - Number(isEnded)).replaceAll('\n', `\n${sign}`);
    return `${sign}${lines}\n${isEnded ? '' : NO_NEWLINE}`;
  };
  const [first, removed, added] = [linesIn(before.subarray(0, head)) + 1, linesIn(old), linesIn(fresh)];
  const text = `@@ -${range(first, removed)} +${range(first, added)} @@\n${marked('-', old)}${marked('+', fresh)}`;
  return { text, added, removed };
}

/** The hunks of a unified diff. If matching the lines takes more than `milliseconds`, it is coarser but still whole. */
export function patchOf(before: Buffer, after: Buffer, milliseconds: number): Patch {
  if (before.equals(after)) return { text: '', added: 0, removed: 0 };
  // With a character for each byte, no difference is lost in decoding.
  const encoding = isUtf8(before) && isUtf8(after) ? 'utf8' : 'latin1';
  const isWorthMatching =
    milliseconds > 0 &&
    before.length > 0 &&
    after.length > 0 &&
    before.length + after.length <= MOST_BYTES_MATCHED;
  const matched =
    isWorthMatching &&
    structuredPatch('', '', before.toString(encoding), after.toString(encoding), '', '', {
      context: 3,
      timeout: milliseconds,
    });
  if (!matched) return replacement(before, after, encoding);
  const lines = matched.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines: own }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...own,
  ]);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { text: `${lines.join('\n')}\n`, added: count('+'), removed: count('-') };
}
