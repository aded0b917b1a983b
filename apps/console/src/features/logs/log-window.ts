import type { LogPart } from '@daywheel/core/api/logs';
import stripAnsi from 'strip-ansi';

/** The page holds a few adjacent parts of a log, so a log of any size costs the same. */
export const PART_BYTES = 48 * 1024;
const MAX_PARTS = 6;

export function withEarlier(parts: LogPart[], earlier: LogPart): LogPart[] {
  return [earlier, ...parts].slice(0, MAX_PARTS);
}

export function withLater(parts: LogPart[], later: LogPart): LogPart[] {
  const last = parts.at(-1);
  if (!last || (last.to - last.from >= PART_BYTES && later.text)) return [...parts, later].slice(-MAX_PARTS);
  return parts.with(-1, { ...later, from: last.from, text: last.text + later.text });
}

interface Block {
  from: number;
  text: string;
}

/** One block for each part. A line that two parts share goes to the later one. */
export function wholeLines(parts: LogPart[]): Block[] {
  let carried = '';
  return parts.map((part, index) => {
    const text = carried + part.text;
    const end = index === parts.length - 1 ? text.length : text.lastIndexOf('\n') + 1;
    carried = text.slice(end);
    return { from: part.from, text: text.slice(0, end) };
  });
}

/** Without colour codes, and with only the last state of a progress bar that redraws its line. */
export function readable(text: string): string {
  return stripAnsi(text)
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n');
}
