import { formatByteSize } from '@daywheel/core/byte-size';
import type { ResultSink } from './session';

export interface Progress {
  state: string;
  percent?: number;
  rows: number;
  bytes: number;
}

const FIRST_REPORT_MS = 1000;
const LONGEST_SILENCE_MS = 60_000;

/** Logs how far a statement has come, less and less often, until the function that it gives is called. */
export function reportProgress(
  sink: ResultSink,
  read: () => Progress | undefined | Promise<Progress | undefined>,
): () => void {
  const started = performance.now();
  let timer: NodeJS.Timeout | undefined;
  const reportAfter = (wait: number): void => {
    timer = setTimeout(() => void report(wait), wait);
  };
  const report = async (wait: number): Promise<void> => {
    const progress = await read();
    if (!timer) return;
    if (progress) sink.notice(lineOf(progress, performance.now() - started));
    reportAfter(Math.min(wait * 2, LONGEST_SILENCE_MS));
  };
  reportAfter(FIRST_REPORT_MS);
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}

function lineOf({ state, percent, rows, bytes }: Progress, elapsed: number): string {
  const share = percent === undefined ? '' : `, ${Math.min(100, Math.floor(percent))}%`;
  const size = bytes < 2 ** 20 ? '' : ` (${formatByteSize(bytes)})`;
  return `[daywheel] After ${Math.round(elapsed / 1000)} s: ${state}${share}, ${rows.toLocaleString('en')} rows read${size}.`;
}
